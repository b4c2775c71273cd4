//===- Mutate.cpp - Makes variants of a program ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Mutate.h"
#include "mlir_ext/Fuzz/internal/TextMutations.h"
#include "mlir_ext/Support/Attributes.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/TypeUtilities.h"

#include <cmath>

namespace mlir::ext::fuzz {
using namespace detail;

namespace {
/// Edits one op of a function. The result need not verify.
class Mutator {
public:
  Mutator(func::FuncOp function, Operation *op, Random &random)
      : function(function), op(op), random(random),
        builder(OpBuilder::atBlockBegin(&function.front())) {}

  void replaceOperand();
  void changeFlags();
  void addUse();
  void repeatOp();
  void addMask();

private:
  TypedAttr drawScalar(Type type);
  Value makeConstant(Type type);
  Value addArgument(Type type);
  Value findOtherValue(Type type);

  func::FuncOp function;
  Operation *op;
  Random &random;
  OpBuilder builder;
};
} // namespace

TypedAttr Mutator::drawScalar(Type type) {
  if (isa<FloatType>(type))
    return builder.getFloatAttr(
        type, type.getIntOrFloatBitWidth() < 16
                  ? 1
                  : random.oneOf<double>({0, -0.0, 1, -1, 2, 0.5, HUGE_VAL,
                                          -HUGE_VAL, NAN, 1e30}));
  unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  APInt value(width, random.oneOf({0, 0, 1, 1, 2, 3, 4, 5, -1, -2}),
              /*isSigned=*/true,
              /*implicitTrunc=*/true);
  if (width != 0 && random.chance(20))
    value += APInt::getOneBitSet(width,
                                 width - 1 - (width > 1 && random.chance(30)));
  return builder.getIntegerAttr(type, value);
}

Value Mutator::makeConstant(Type type) {
  Type element = getElementTypeOrSelf(type);
  auto shaped = dyn_cast<ShapedType>(type);
  if (random.chance(12) || !element.isSignlessIntOrIndexOrFloat() ||
      (shaped && (isa<BaseMemRefType>(type) || !shaped.hasStaticShape())))
    return ub::PoisonOp::create(builder, op->getLoc(), type);
  if (!shaped)
    return arith::ConstantOp::create(builder, op->getLoc(), drawScalar(type));
  auto vector = dyn_cast<VectorType>(type);
  bool isSplat = shaped.getNumElements() > 64 ||
                 (vector && vector.isScalable()) || random.chance(50);
  SmallVector<Attribute> elements(isSplat ? 1 : shaped.getNumElements());
  for (Attribute &one : elements)
    one = drawScalar(element);
  return arith::ConstantOp::create(builder, op->getLoc(),
                                   DenseElementsAttr::get(shaped, elements));
}

Value Mutator::addArgument(Type type) {
  unsigned position = function.getNumArguments();
  (void)function.insertArgument(position, type, {}, op->getLoc());
  return function.getArgument(position);
}

Value Mutator::findOtherValue(Type type) {
  DominanceInfo dominance;
  SmallVector<Value> candidates;
  auto consider = [&](ValueRange values) {
    for (Value value : values)
      if (value.getType() == type && dominance.properlyDominates(value, op))
        candidates.push_back(value);
  };
  function.walk([&](Operation *other) { consider(other->getResults()); });
  function.walk([&](Block *block) { consider(block->getArguments()); });
  return candidates.empty() ? addArgument(type) : random.oneOf(candidates);
}

void Mutator::replaceOperand() {
  if (op->getNumOperands() == 0)
    return;
  OpOperand &operand = op->getOpOperand(random.next() % op->getNumOperands());
  Value old = operand.get();
  Type type = old.getType();
  Value value = random.chance(40)   ? findOtherValue(type)
                : random.chance(65) ? makeConstant(type)
                                    : addArgument(type);
  if (random.chance(25) && value != old && isa<BlockArgument>(old))
    old.replaceAllUsesWith(value);
  else
    operand.set(value);
}

void Mutator::changeFlags() {
  for (const auto &[name, spellings] :
       {std::pair<StringRef, std::vector<StringRef>>(
            "overflowFlags", {"#arith.overflow<nsw>", "#arith.overflow<nuw>",
                              "#arith.overflow<nsw, nuw>"}),
        {"fastmath",
         {"#arith.fastmath<nnan>", "#arith.fastmath<nsz>",
          "#arith.fastmath<contract>", "#arith.fastmath<fast>"}}}) {
    // A flag often survives a rewrite only if all of its ops have it.
    Attribute flags = parseAttribute(random.oneOf(spellings), op->getContext());
    function.walk([&, name = name](Operation *other) {
      if (findAttr(other, name) && random.chance(70))
        putAttr(other, name, flags);
    });
  }
  for (StringRef name : {"isExact", "disjoint", "unsignedCmp", "nofold"})
    if (llvm::is_contained(op->getName().getAttributeNames(), name))
      putAttr(op, name, findAttr(op, name) ? nullptr : builder.getUnitAttr());
}

/// Many patterns assume that what they merge has no other user.
void Mutator::addUse() {
  if (op->getNumResults() == 0)
    return;
  Value value = op->getResult(random.next() % op->getNumResults());
  builder.setInsertionPointAfter(function);
  auto callee = func::FuncOp::create(
      builder, op->getLoc(), "use" + std::to_string(random.next()),
      builder.getFunctionType(value.getType(), {}));
  callee.setPrivate();
  builder.setInsertionPointAfter(op);
  func::CallOp::create(builder, op->getLoc(), callee, value);
}

/// Applies the op to its own result where the types allow, or else runs it
/// twice.
void Mutator::repeatOp() {
  builder.setInsertionPointAfter(op);
  Operation *second = builder.clone(*op);
  op->replaceAllUsesWith(second);
  for (OpOperand &operand : second->getOpOperands())
    if (op->getNumResults() != 0 &&
        operand.get().getType() == op->getResult(0).getType() &&
        random.chance(70))
      operand.set(op->getResult(0));
}

/// Gives a vector transfer a mask operand.
void Mutator::addMask() {
  function.walk([&](Operation *transfer) {
    auto segments =
        findAttr<DenseI32ArrayAttr>(transfer, "operandSegmentSizes");
    if (!findAttr(transfer, "in_bounds") || !segments ||
        segments.asArrayRef().back() != 0 || random.chance(40))
      return;
    auto vector = dyn_cast<VectorType>(transfer->getOperand(0).getType());
    if (!vector)
      vector = cast<VectorType>(transfer->getResult(0).getType());
    SmallVector<int32_t> sizes(segments.asArrayRef());
    sizes.back() = 1;
    transfer->insertOperands(transfer->getNumOperands(),
                             addArgument(vector.clone(builder.getI1Type())));
    putAttr(transfer, "operandSegmentSizes",
            builder.getDenseI32ArrayAttr(sizes));
  });
}

/// The text of `program` after one edit of its ops. It is printed so that the
/// parser sees each mutant, and in the generic form since it may not verify.
static std::string mutateOps(ModuleOp program, Random &random) {
  OwningOpRef<ModuleOp> copy = program.clone();
  SmallVector<Operation *> ops;
  auto functions = copy->getOps<func::FuncOp>();
  if (!functions.empty())
    (*functions.begin()).getBody().walk([&](Operation *op) {
      ops.push_back(op);
    });
  if (!ops.empty()) {
    Mutator mutator(*functions.begin(), random.oneOf(ops), random);
    (mutator.*random.oneOf({&Mutator::replaceOperand, &Mutator::replaceOperand,
                            &Mutator::replaceOperand, &Mutator::replaceOperand,
                            &Mutator::changeFlags, &Mutator::addUse,
                            &Mutator::repeatOp, &Mutator::addMask}))();
  }
  std::string text;
  llvm::raw_string_ostream os(text);
  copy->print(os, OpPrintingFlags().printGenericOpForm());
  return text;
}

OwningOpRef<ModuleOp> mutateProgram(StringRef program, Random &random,
                                    MLIRContext &context) {
  constexpr int maxTries = 24;
  OwningOpRef<ModuleOp> module = parseQuietly(program, context);
  std::string text = program.str();
  int64_t numLeft = random.between(1, 4);
  for (int tries = 0; module && numLeft != 0 && tries != maxTries; ++tries) {
    OwningOpRef<ModuleOp> mutant =
        parseQuietly(random.chance(55) ? mutateText(text, random)
                                       : mutateOps(*module, random),
                     context);
    if (!mutant)
      continue;
    std::string printed;
    llvm::raw_string_ostream os(printed);
    mutant->print(os, OpPrintingFlags().useLocalScope());
    numLeft -= printed != text;
    text = std::move(printed);
    module = std::move(mutant);
  }
  // Its locations are then those of the text that a report shows.
  return text == program ? nullptr : parseQuietly(text, context);
}

} // namespace mlir::ext::fuzz
