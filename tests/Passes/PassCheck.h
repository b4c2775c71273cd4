//===- PassCheck.h - Runs a program before and after a pipeline -*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TESTS_PASSES_PASSCHECK_H
#define MLIR_EXT_TESTS_PASSES_PASSCHECK_H

#include "mlir_ext/Fuzz/Generators.h"
#include "tests/support/TestContext.h"

namespace mlir::ext::test {
using namespace fuzz;

/// Every option of every pass occurs here. `%t` stands for a scratch file.
inline constexpr const char *kPipelines[] = {
    "ext-canonicalize",
    "ext-canonicalize{check-predictions}",
    "ext-canonicalize{test-convergence top-down=false "
    "region-simplify=aggressive}",
    // That pattern of upstream's bypasses the rewriter, as the check reports.
    "ext-canonicalize{check-patterns confirming-sweep=false "
    "region-simplify=disabled "
    "disable-patterns=ReplaceIfYieldWithConditionOrValue}",
    "ext-canonicalize{max-iterations=1 max-num-rewrites=3}",
    "ext-canonicalize{fold=false erase-dead-ops=false cse-constants=false "
    "hoist-constants=false}",
    "ext-canonicalize{disable-patterns=CombineIfs skip-ops=scf.for,arith.addi "
    "skip-attribute=overflowFlags}",
    "ext-canonicalize{filter-dialects=arith,affine,scf accelerators=false}",
    "ext-canonicalize{corrections=false fold=false "
    "enable-patterns=RemoveStaticCondition}",
    "ext-canonicalize{enable-patterns=CombineIfs profile profile-json=%t "
    "profile-trace=/dev/null}",
    "ext-canonicalize{cse-between-iterations}",
    "ext-range-canonicalize",
    "ext-range-canonicalize{promote-single-iter at-most-once-to-if}",
    "ext-range-canonicalize{budget=40 remarks}",
    "ext-range-canonicalize{assume-no-wrap}",
    "ext-affine-loop-normalize",
    "ext-affine-loop-normalize{promote-single-iter remarks}",
    "ext-affine-simplify-structures",
    "ext-affine-data-copy-generate",
    "ext-affine-data-copy-generate{assume-no-alias}",
    "ext-affine-data-copy-generate{assume-no-alias generate-dma "
    "min-dma-transfer=8 "
    "tag-mem-space=2}",
    "ext-affine-data-copy-generate{fast-mem-capacity=1 fast-mem-space=0 "
    "skip-non-unit-stride-loops}",
    // The second pass copies the buffers of the first.
    "ext-affine-data-copy-generate,ext-affine-data-copy-generate{slow-mem-"
    "space=1 fast-mem-space=2}",
    "ext-hoist-tile-buffers",
    "ext-hoist-tile-buffers{max-bytes=16 max-stack-bytes=16}",
    "ext-simplify-loops",
    "ext-simplify-loops{promote-single-iter=false at-most-once-to-if "
    "budget=300 report remarks}",
    "ext-simplify-loops{assume-no-wrap cse-between-iterations}",
    "ext-simplify-loops{normalize=always top-down=false "
    "region-simplify=aggressive test-convergence check-predictions}",
    "ext-simplify-loops{normalize=never max-iterations=1 max-num-rewrites=3 "
    "confirming-sweep=false fold=false erase-dead-ops=false "
    "cse-constants=false hoist-constants=false}",
    "ext-simplify-loops{disable-patterns=DecideCmpIByRange,CombineIfs "
    "skip-ops=affine.for skip-attribute=overflowFlags}",
    "ext-simplify-loops{filter-dialects=arith,affine,scf accelerators=false}",
    "ext-simplify-loops{enable-patterns=EraseAssertByRange,SimplifyMaskByRange "
    "fold=false corrections=false check-patterns normalize=never profile "
    "profile-json=/dev/null profile-trace=%t}",
    "ext-split-loops",
    "ext-split-loops{max-growth=60 budget=300 remarks}",
    "ext-simplify-loops,ext-split-loops{assume-no-wrap}",
};

/// A context with our passes and extensions.
class PassCheck : public TestContext {
public:
  PassCheck();

  /// A valid program for `pipeline`, often of the kind that it works on.
  std::string generateFor(StringRef pipeline, Random &random,
                          Generator generate = nullptr);

  /// What `mlir-ext-check` finds wrong with the pipeline, if anything, and its
  /// warnings. What it made of `program` is left in `output`.
  std::string findFault(StringRef program, StringRef pipeline);

  bool allowsUnsupported = false;
  Module output;
  /// The runs, so far, that compared a program with a changed one.
  unsigned numTellingRuns = 0;
};

} // namespace mlir::ext::test

#endif // MLIR_EXT_TESTS_PASSES_PASSCHECK_H
