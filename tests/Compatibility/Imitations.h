//===- Imitations.h - Forms of other MLIR releases --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TESTS_COMPATIBILITY_IMITATIONS_H
#define MLIR_EXT_TESTS_COMPATIBILITY_IMITATIONS_H

#include "mlir/IR/Builders.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace mlir::ext::test {

/// The settings of MLIR 22, with room in the padding for `Inner` and at the end
/// for `Last`.
template <typename Inner, typename Last>
struct ConfigWith {
  void setScope(Region *given) { scope = given; }
  void setUseTopDownTraversal(bool given) { isTopDown = given; }
  void setRegionSimplificationLevel(GreedySimplifyRegionLevel given) {
    level = given;
  }
  void setMaxIterations(int64_t given) { maxIterations = given; }
  void setMaxNumRewrites(int64_t given) { maxNumRewrites = given; }
  void setStrictness(GreedyRewriteStrictness given) { strictness = given; }
  void setListener(RewriterBase::Listener *given) { listener = given; }
  void enableFolding(bool given) { folds = given; }
  void enableConstantCSE(bool given) { mergesConstants = given; }

  Region *scope = nullptr;
  bool isTopDown = false;
  Inner inner;
  GreedySimplifyRegionLevel level = GreedySimplifyRegionLevel::Aggressive;
  int64_t maxIterations = 10;
  int64_t maxNumRewrites = -1;
  GreedyRewriteStrictness strictness = GreedyRewriteStrictness::AnyOp;
  RewriterBase::Listener *listener = nullptr;
  bool folds = true;
  bool mergesConstants = true;
  Last last;
};

struct NoSetting {};

template <typename T, T Default>
struct Setting {
  T value = Default;
};

/// As after MLIR 22. The setting leaves the size as it was.
template <typename Inner = NoSetting>
struct ConfigWithCSE : ConfigWith<Inner, Setting<bool, false>> {
  bool isCSEBetweenIterationsEnabled() const { return this->last.value; }
  void enableCSEBetweenIterations(bool given) { this->last.value = given; }
};

struct SignedOnlyLoop {};

struct UnsignedLoop {
  bool getUnsignedCmp() { return true; }
};

/// An op whose name has a hook that can fold some results only, as is proposed
/// for a later release.
struct PartlyFoldingOp {
  struct Name {
    struct Results {};
    Results foldHook(Operation *, ArrayRef<Attribute>) const;
  };

  Name getName();
  LogicalResult fold(ArrayRef<Attribute> operands,
                     SmallVectorImpl<OpFoldResult> &results) {
    results.push_back(operands.front());
    return success();
  }
};

} // namespace mlir::ext::test

#endif // MLIR_EXT_TESTS_COMPATIBILITY_IMITATIONS_H
