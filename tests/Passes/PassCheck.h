//===- PassCheck.h - Runs a program before and after a pipeline -*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TESTS_PASSES_PASSCHECK_H
#define MLIR_EXT_TESTS_PASSES_PASSCHECK_H

#include "tests/support/TestContext.h"

namespace mlir::ext::test {

inline constexpr const char *kPipelines[] = {
    "ext-canonicalize",
    "ext-canonicalize{top-down=false region-simplify=aggressive}",
    "ext-range-canonicalize",
    "ext-range-canonicalize{promote-single-iter at-most-once-to-if}",
    "ext-affine-loop-normalize",
    "ext-affine-loop-normalize{promote-single-iter}",
    "ext-affine-simplify-structures",
    "ext-affine-data-copy-generate",
    "ext-affine-data-copy-generate{generate-dma}",
    "ext-simplify-loops",
};

/// A context with our passes and extensions.
class PassCheck : public TestContext {
public:
  PassCheck();

  /// What is wrong with the pipeline's output, which is left in `output`.
  std::string findFault(StringRef program, StringRef pipeline);

  Module output;
  /// The runs, so far, that compared a program with a changed one.
  unsigned numTellingRuns = 0;
};

} // namespace mlir::ext::test

#endif // MLIR_EXT_TESTS_PASSES_PASSCHECK_H
