//===- DriverTest.h - A fixture with ad hoc patterns ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TESTS_REWRITE_DRIVERTEST_H
#define MLIR_EXT_TESTS_REWRITE_DRIVERTEST_H

#include "mlir_ext/Rewrite/GreedyDriver.h"
#include "tests/support/TestContext.h"

#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/StringSet.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace mlir::ext::test {

using testing::HasSubstr;
using testing::Not;

/// Ops of the dialect `t` need no declaration, and count as having effects.
/// `f.spin` and `f.unwrap` have folders: the first claims a change for
/// ever, and the second gives its operand.
class DriverTest : public testing::Test {
protected:
  using Body = std::function<LogicalResult(Operation *, PatternRewriter &)>;

  DriverTest();

  /// Parses `body` into a function of `%a` and `%b`, both i32.
  void parseBody(StringRef body);
  Operation *find(StringRef name) { return findOps(*module, name).front(); }
  size_t count(StringRef name) { return countOps(*module, name); }

  void addPattern(StringRef name, StringRef root, Body body,
                  unsigned benefit = 1);
  /// Adds the pattern "FROM to TO", which changes an op's name.
  void addRenaming(StringRef from, StringRef to, unsigned benefit = 1);
  void addCanonicalizationPatterns();
  static Operation *createLike(RewriterBase &rewriter, Operation *op,
                               StringRef name);

  const FrozenRewritePatternSet &freeze();
  /// Runs the region driver, verifies, and returns whether it converged.
  bool converges();

  TestContext context;
  Module module;
  RewritePatternSet patterns{&context};
  DriverConfig config;
  bool changed = false;

private:
  std::optional<FrozenRewritePatternSet> frozen;
  llvm::StringSet<> names;
};

} // namespace mlir::ext::test

#endif // MLIR_EXT_TESTS_REWRITE_DRIVERTEST_H
