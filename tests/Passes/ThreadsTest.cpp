//===- ThreadsTest.cpp - Our passes on many functions at once -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Generators.h"
#include "mlir_ext/Passes/Extensions.h"
#include "mlir_ext/Passes/Registration.h"
#include "tests/support/TestContext.h"

#include "gtest/gtest.h"

namespace mlir::ext::test {
using namespace ext::fuzz;
namespace {

TEST(Threads, GiveTheOutputOfOneThread) {
  registerAllPasses();
  Random random(1);
  std::string programs;
  for (int i = 0; i != 24; ++i)
    programs += "module {" + TestContext().drawValid([&] {
      return generateProgram(random);
    }) + "}\n";
  for (const char *pipeline :
       {"ext-canonicalize", "ext-simplify-loops{profile-json=/dev/null}",
        "builtin.module(ext-simplify-loops,ext-split-loops)",
        "builtin.module(func.func(ext-affine-data-copy-generate{assume-no-"
        "alias},ext-hoist-tile-buffers,ext-canonicalize))"}) {
    auto run = [&](bool usesThreads) {
      TestContext context(registerAllExtensions);
      context.enableMultithreading(usesThreads);
      Module module = context.parse(programs);
      EXPECT_TRUE(succeeded(context.runPasses(*module, pipeline)))
          << context.diagnostics;
      return print(*module);
    };
    // Threads first, so that they race for whatever a process sets up once.
    std::string threaded = run(/*usesThreads=*/true);
    EXPECT_EQ(threaded, run(/*usesThreads=*/false)) << pipeline;
  }
}

} // namespace
} // namespace mlir::ext::test
