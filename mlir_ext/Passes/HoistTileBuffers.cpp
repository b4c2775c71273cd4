//===- HoistTileBuffers.cpp - One buffer for all tiles --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/HoistTileBuffers.h"

#include "mlir_ext/Passes/Extensions.h"
#include "mlir_ext/Passes/Hoist/BufferHoisting.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace mlir::ext {

#define GEN_PASS_DEF_HOISTTILEBUFFERS
#include "mlir_ext/Passes/Passes.h.inc"

namespace {
struct HoistTileBuffersPass : impl::HoistTileBuffersBase<HoistTileBuffersPass> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<affine::AffineDialect>();
    ext::registerAllExtensions(registry);
  }

  void runOnOperation() override {
    if (!detail::hoistBuffers(getOperation(), {maxBytes, maxStackBytes}))
      markAllAnalysesPreserved();
  }
};
} // namespace

} // namespace mlir::ext
