//===- AffineLoopNormalize.cpp - The normalization pass -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/AffineLoopNormalize.h"

#include "mlir_ext/Affine/Normalization.h"
#include "mlir_ext/Passes/Extensions.h"

namespace mlir::ext {

#define GEN_PASS_DEF_AFFINELOOPNORMALIZE
#include "mlir_ext/Passes/Passes.h.inc"

namespace {
struct NormalizePass : impl::AffineLoopNormalizeBase<NormalizePass> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    ext::registerAllExtensions(registry);
  }

  void runOnOperation() override {
    detail::normalizeLoops(getOperation(), {promoteSingleIter, remarks});
  }
};
} // namespace

} // namespace mlir::ext
