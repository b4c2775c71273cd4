//===- ArithOverrides.cpp - Guards for upstream's arith patterns ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Arith/ArithOverrides.h"

#include "mlir_ext/Range/internal/Prover.h"
#include "mlir_ext/Rewrite/RewriteOverride.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::ext::detail {
namespace {

/// Upstream cancels two index casts even if the first one truncates.
struct IndexCastOverride final : OpRewriteOverride {
  Guard getGuard(const Pattern &pattern) override {
    StringRef name = pattern.getDebugName().rsplit("::").second;
    return name == "IndexCastOfIndexCast" || name == "IndexCastUIOfIndexCastUI"
               ? losesNoBits
               : nullptr;
  }

  static bool losesNoBits(Operation *op) {
    Operation *first = op->getOperand(0).getDefiningOp();
    if (!first || first->getName() != op->getName())
      return false;
    Value source = first->getOperand(0);
    unsigned width = getWidth(op->getOperand(0));
    if (width >= getWidth(source))
      return true;
    if (width == 0)
      return false;
    Interval kept = isa<arith::IndexCastOp>(op)
                        ? Interval::ofSigned(width)
                        : Interval{0, (Wide{1} << width) - 1};
    Prover prover;
    Quantity value = prover.get(source);
    return prover.proveNonNegative(op, value - kept.low) &&
           prover.proveNonNegative(op, kept.high - value);
  }

  static unsigned getWidth(Value value) {
    Type type = getElementTypeOrSelf(value);
    return type.isIndex() ? IndexType::kInternalStorageBitWidth
                          : type.getIntOrFloatBitWidth();
  }
};

struct ArithOverrides final : DialectRewriteOverrideInterface {
  using DialectRewriteOverrideInterface::DialectRewriteOverrideInterface;

  std::unique_ptr<OpRewriteOverride>
  createOverride(OperationName name) const override {
    if (name.getTypeID() == TypeID::get<arith::IndexCastOp>() ||
        name.getTypeID() == TypeID::get<arith::IndexCastUIOp>())
      return std::make_unique<IndexCastOverride>();
    return nullptr;
  }
};

} // namespace

void registerArithRewriteOverrides(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *, arith::ArithDialect *dialect) {
    dialect->addInterfaces<ArithOverrides>();
  });
}

} // namespace mlir::ext::detail
