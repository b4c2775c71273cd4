//===- AffineFoldExtension.cpp - Attaches the affine.for fold -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/AffineFoldExtension.h"

#include "mlir_ext/Affine/ForFold.h"
#include "mlir_ext/Upstream/Table.h"

#include "mlir/Interfaces/FoldInterfaces.h"

namespace mlir::ext {
namespace {
struct AffineFolds final : DialectFoldInterface {
  using DialectFoldInterface::DialectFoldInterface;

  LogicalResult fold(Operation *op, ArrayRef<Attribute> /*operands*/,
                     SmallVectorImpl<OpFoldResult> &results) const override {
    auto loop = dyn_cast<affine::AffineForOp>(op);
    return loop ? foldAffineFor(loop, results) : failure();
  }
};
} // namespace

void registerAffineFoldExtension(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *, affine::AffineDialect *dialect) {
    dialect->addInterfaces<AffineFolds>();
  });
  detail::registerRows(registry, detail::getAffineRows());
}

} // namespace mlir::ext
