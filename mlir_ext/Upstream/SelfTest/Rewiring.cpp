//===- Rewiring.cpp - Gives an op other producers -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/SelfTest/Rewiring.h"

#include "mlir_ext/Support/Validity.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::ext::detail {

/// Many ops take any tensor or memref of one rank and element.
static Type getKind(Type type) {
  if (!isa<RankedTensorType, MemRefType>(type))
    return type;
  auto shaped = cast<ShapedType>(type);
  SmallVector<int64_t> shape(shaped.getRank(), ShapedType::kDynamic);
  if (isa<MemRefType>(type))
    return MemRefType::get(shape, shaped.getElementType());
  return RankedTensorType::get(shape, shaped.getElementType());
}

void Donors::add(Operation *op) {
  if (op->getNumResults() != 1 || op->getNumRegions() != 0)
    return;
  Type type = op->getResult(0).getType();
  if (op->hasTrait<OpTrait::ConstantLike>())
    constants[type].push_back(op);
  else
    byKind[getKind(type)][op->getName()].push_back(op);
}

Operation *Donors::pick(Type type, Random &random) const {
  auto it = byKind.find(getKind(type));
  if (it == byKind.end())
    return nullptr;
  return random.oneOf(
      (it->second.begin() + random.next() % it->second.size())->second);
}

Operation *Donors::pickConstant(Type type, Random &random) const {
  auto it = constants.find(type);
  return it == constants.end() ? nullptr : random.oneOf(it->second);
}

/// A constant, or else an operand that the op had, or else an unknown value.
Value Rewiring::drawLeaf(Type type, int constantPercent) {
  if (Operation *constant = donors.pickConstant(type, random);
      constant && random.chance(constantPercent))
    return keep(builder.clone(*constant));
  auto alike = llvm::filter_to_vector(
      originals, [&](Value value) { return value.getType() == type; });
  if (!alike.empty())
    return random.oneOf(alike);
  return keep(UnrealizedConversionCastOp::create(builder, op->getLoc(), type,
                                                 ValueRange()));
}

Value Rewiring::drawProducer(Value old) {
  Operation *donor = donors.pick(old.getType(), random);
  if (!donor)
    return old;
  auto inputs = llvm::map_to_vector(donor->getOperandTypes(), [&](Type type) {
    return drawLeaf(type, /*constantPercent=*/35);
  });
  Operation *copy = builder.clone(*donor);
  copy->setOperands(inputs);
  return keep(copy);
}

Rewiring::Rewiring(Operation *op, const Donors &donors, Random &random)
    : op(op), donors(donors), random(random), builder(op),
      originals(op->getOperands()) {
  if (originals.empty())
    return;
  size_t produced = random.chance(75) ? random.next() % originals.size() : ~0U;
  for (OpOperand &operand : op->getOpOperands()) {
    if (operand.getOperandNumber() == produced)
      operand.set(drawProducer(operand.get()));
    else if (random.next() % originals.size() == 0)
      operand.set(drawLeaf(operand.get().getType(), /*constantPercent=*/70));
  }
}

Rewiring::~Rewiring() {
  op->setOperands(originals);
  for (Operation *temporary : llvm::reverse(temporaries))
    temporary->erase();
}

bool Rewiring::isValid() const {
  return llvm::all_of(temporaries, passesOwnVerifier) && passesOwnVerifier(op);
}

} // namespace mlir::ext::detail
