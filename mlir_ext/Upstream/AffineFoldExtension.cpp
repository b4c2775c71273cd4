//===- AffineFoldExtension.cpp - Attaches the affine.for fold -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/AffineFoldExtension.h"

#include "mlir_ext/Affine/ForFold.h"
#include "mlir_ext/Rewrite/OverrideTable.h"
#include "mlir_ext/Support/Compatibility.h"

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

/// Leaves out the dialect's fold, which is ours.
struct OwnFolderOnly final : detail::BuiltinOverride {
  LogicalResult fold(Operation *op, ArrayRef<Attribute> operands,
                     SmallVectorImpl<OpFoldResult> &results) override {
    return detail::runOwnFolder(op, operands, results);
  }
};
} // namespace

void registerAffineFoldExtension(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *, affine::AffineDialect *dialect) {
    dialect->addInterfaces<AffineFolds>();
  });
  detail::addBuiltinOverride(
      registry, "affine.for", "uncorrected",
      [](OperationName, detail::OverrideOptions options) {
        return options.corrections && options.improves
                   ? nullptr
                   : std::make_unique<OwnFolderOnly>();
      });
}

} // namespace mlir::ext
