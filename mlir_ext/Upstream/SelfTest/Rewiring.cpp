//===- Rewiring.cpp - Gives an op other producers -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/SelfTest/Rewiring.h"

#include "mlir_ext/Support/Attributes.h"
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

static bool isDonor(Operation *op) {
  return op->getNumResults() == 1 && op->getNumRegions() == 0;
}

void Donors::add(Operation *op) {
  if (!isDonor(op))
    return;
  Type type = op->getResult(0).getType();
  if (op->hasTrait<OpTrait::ConstantLike>())
    constants[type].push_back(op);
  else
    byKind[getKind(type)][op->getName()].push_back(op);
}

Operation *Donors::pick(Type type, Dialect *preferred, Random &random) const {
  constexpr unsigned maxDraws = 16;
  auto it = byKind.find(getKind(type));
  if (it == byKind.end())
    return nullptr;
  for (unsigned numDraws = 1;; ++numDraws) {
    const auto &[name, ops] =
        *(it->second.begin() + random.next() % it->second.size());
    if (!preferred || name.getDialect() == preferred || numDraws == maxDraws)
      return random.oneOf(ops);
  }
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

Value Rewiring::copyOnLeaves(Operation *donor) {
  auto inputs = llvm::map_to_vector(donor->getOperandTypes(), [&](Type type) {
    return drawLeaf(type, /*constantPercent=*/35);
  });
  Operation *copy = builder.clone(*donor);
  copy->setOperands(inputs);
  return keep(copy);
}

Value Rewiring::drawNeighbour(Value old, unsigned depth) {
  Operation *producer = old.getDefiningOp();
  if (!producer || !isDonor(producer))
    return old;
  if (auto number = findAttr<IntegerAttr>(producer, "value")) {
    APInt offset(64, random.between(-2, 2), /*isSigned=*/true);
    APInt value = number.getValue();
    Operation *copy = builder.clone(*producer);
    putAttr(copy, "value",
            IntegerAttr::get(number.getType(),
                             value + offset.sextOrTrunc(value.getBitWidth())));
    return keep(copy);
  }
  if (depth == 0 || producer->getNumOperands() == 0)
    return old;
  unsigned position = random.next() % producer->getNumOperands();
  Value input = drawNeighbour(producer->getOperand(position), depth - 1);
  Operation *copy = builder.clone(*producer);
  copy->setOperand(position, input);
  return keep(copy);
}

Rewiring::Rewiring(Operation *op, const Donors &donors, Random &random)
    : op(op), donors(donors), random(random), builder(op),
      originals(op->getOperands()) {
  if (originals.empty())
    return;
  OpOperand &chosen = op->getOpOperand(random.next() % originals.size());
  Type type = chosen.get().getType();
  if (random.chance(20)) {
    chosen.set(drawNeighbour(chosen.get(), /*depth=*/1));
    return;
  }
  // Most folds are of two ops of one dialect.
  Dialect *preferred = random.chance(50) ? op->getDialect() : nullptr;
  Operation *donor =
      random.chance(75) ? donors.pick(type, preferred, random) : nullptr;
  bool feedsAll = random.chance(15);
  for (OpOperand &operand : op->getOpOperands()) {
    if (donor &&
        (&operand == &chosen || (feedsAll && operand.get().getType() == type)))
      operand.set(copyOnLeaves(donor));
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
