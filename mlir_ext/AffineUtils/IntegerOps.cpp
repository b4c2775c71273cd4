//===- IntegerOps.cpp - One view of arith and index ops -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/AffineUtils/IntegerOps.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::ext::detail {

using KindTable = DenseMap<TypeID, IntegerOp>;

template <typename... Ops>
static void add(KindTable &table, IntegerOp kind) {
  (table.try_emplace(TypeID::get<Ops>(), kind), ...);
}

static KindTable makeKindTable() {
  using Kind = IntegerOp;
  KindTable table;
  add<arith::AddIOp, index::AddOp>(table, Kind::Add);
  add<arith::SubIOp, index::SubOp>(table, Kind::Sub);
  add<arith::MulIOp, index::MulOp>(table, Kind::Mul);
  add<arith::ShLIOp, index::ShlOp>(table, Kind::ShiftLeft);
  add<arith::ShRSIOp, index::ShrSOp>(table, Kind::ShiftRightSigned);
  add<arith::ShRUIOp, index::ShrUOp>(table, Kind::ShiftRightUnsigned);
  add<arith::DivSIOp, index::DivSOp>(table, Kind::DivSigned);
  add<arith::DivUIOp, index::DivUOp>(table, Kind::DivUnsigned);
  add<arith::FloorDivSIOp, index::FloorDivSOp>(table, Kind::FloorDivSigned);
  add<arith::CeilDivSIOp, index::CeilDivSOp>(table, Kind::CeilDivSigned);
  add<arith::CeilDivUIOp, index::CeilDivUOp>(table, Kind::CeilDivUnsigned);
  add<arith::RemSIOp, index::RemSOp>(table, Kind::RemSigned);
  add<arith::RemUIOp, index::RemUOp>(table, Kind::RemUnsigned);
  add<arith::AndIOp, index::AndOp>(table, Kind::And);
  add<arith::OrIOp, index::OrOp>(table, Kind::Or);
  add<arith::XOrIOp, index::XOrOp>(table, Kind::Xor);
  add<arith::MinSIOp, index::MinSOp>(table, Kind::MinSigned);
  add<arith::MaxSIOp, index::MaxSOp>(table, Kind::MaxSigned);
  add<arith::MinUIOp, index::MinUOp>(table, Kind::MinUnsigned);
  add<arith::MaxUIOp, index::MaxUOp>(table, Kind::MaxUnsigned);
  add<arith::IndexCastOp, arith::ExtSIOp, arith::TruncIOp, index::CastSOp>(
      table, Kind::CastSigned);
  add<arith::IndexCastUIOp, arith::ExtUIOp, index::CastUOp>(table,
                                                            Kind::CastUnsigned);
  add<arith::CmpIOp, index::CmpOp>(table, Kind::Compare);
  return table;
}

IntegerOp classify(Operation *op) {
  static const KindTable table = makeKindTable();
  return op ? table.lookup(op->getName().getTypeID()) : IntegerOp::None;
}

bool isTotalArithmetic(Operation *op) {
  // Two operands of a dynamic shape may differ in size.
  if (llvm::any_of(op->getResultTypes(), [](Type type) {
        auto shaped = dyn_cast<ShapedType>(type);
        return shaped && !shaped.hasStaticShape();
      }))
    return false;
  IntegerOp kind = classify(op);
  if (kind == IntegerOp::None)
    return isa<arith::ConstantOp, index::ConstantOp, arith::SelectOp>(op);
  // A narrow `index` would truncate a large divisor.
  APInt divisor;
  return !isDivisionOrRemainder(kind) ||
         (matchPattern(op->getOperand(1), m_ConstantInt(&divisor)) &&
          divisor.isStrictlyPositive() && divisor.isIntN(15));
}

arith::CmpIPredicate getPredicate(Operation *compare) {
  if (auto own = dyn_cast<arith::CmpIOp>(compare))
    return own.getPredicate();
  return *arith::symbolizeCmpIPredicate(
      stringifyEnum(cast<index::CmpOp>(compare).getPred()));
}

SmallVector<Operation *> findConjoinedComparisons(Value condition,
                                                  size_t maxParts) {
  SmallVector<Operation *> comparisons;
  SmallVector<Value> parts = {condition};
  for (size_t i = 0; i != std::min(parts.size(), maxParts); ++i) {
    Operation *op = parts[i].getDefiningOp();
    if (classify(op) == IntegerOp::And)
      llvm::append_range(parts, op->getOperands());
    else if (classify(op) == IntegerOp::Compare)
      comparisons.push_back(op);
  }
  return comparisons;
}

bool hasNoSignedWrap(Operation *op) {
  auto flagged = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  return flagged && flagged.hasNoSignedWrap();
}

Value buildConstantLike(OpBuilder &builder, Operation *op, int64_t number) {
  Type type = op->getResult(0).getType();
  Type element = getElementTypeOrSelf(type);
  Attribute value = element.isInteger(1)
                        ? builder.getBoolAttr(number != 0)
                        : builder.getIntegerAttr(element, number);
  if (auto shaped = dyn_cast<ShapedType>(type))
    value = DenseElementsAttr::get(shaped, value);
  return op->getDialect()
      ->materializeConstant(builder, value, type, op->getLoc())
      ->getResult(0);
}

} // namespace mlir::ext::detail
