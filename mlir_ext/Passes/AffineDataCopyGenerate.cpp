//===- AffineDataCopyGenerate.cpp - The data copy pass --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/AffineDataCopyGenerate.h"

#include "mlir_ext/Affine/AffineRangePatterns.h"
#include "mlir_ext/Affine/CopyGeneration.h"
#include "mlir_ext/Passes/Extensions.h"
#include "mlir_ext/Passes/internal/RangeSweep.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::ext {
using namespace detail;

#define GEN_PASS_DEF_AFFINEDATACOPYGENERATE
#include "mlir_ext/Passes/Passes.h.inc"

namespace {
struct DataCopyPass : impl::AffineDataCopyGenerateBase<DataCopyPass> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<affine::AffineDialect, memref::MemRefDialect>();
    ext::registerAllExtensions(registry);
  }

  void runOnOperation() override {
    CopyOptions copyOptions{};
    copyOptions.capacityInKiB = fastMemoryCapacity;
    copyOptions.fastSpace = fastMemorySpace;
    copyOptions.slowSpace = slowMemorySpace;
    copyOptions.tagSpace = tagMemorySpace;
    copyOptions.usesDma = generateDma;
    copyOptions.skipsStridedLoops = skipNonUnitStrideLoops;
    copyOptions.assumesNoAlias = assumeNoAlias;
    SmallVector<Operation *> ops = generateCopies(getOperation(), copyOptions);
    if (ops.empty())
      return markAllAnalysesPreserved();

    RangeOptions options;
    options.promoteSingleIter = true;
    RangeSweep(
        &getContext(), options,
        {populateAffineLoopBoundPatterns, populateAffineTrivialLoopPatterns},
        RangeSweep::Extras::AffineCanonicalization)
        .runOn(std::move(ops));
  }
};
} // namespace

} // namespace mlir::ext
