//===- Mutate.cpp - Makes variants of a program ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Mutate.h"
#include "mlir_ext/Fuzz/internal/TextMutations.h"
#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/Validity.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Parser/Parser.h"

#include <cmath>

namespace mlir::ext::fuzz {
using namespace detail;

namespace {
/// Edits one op of a function. The result need not verify.
class Mutator {
public:
  Mutator(Operation *op, Random &random)
      : function(op->getParentOfType<func::FuncOp>()), op(op), random(random),
        builder(OpBuilder::atBlockBegin(&function.front())) {}

  Operation *getOp() const { return op; }

  void replaceOperand();
  void changeFlags();
  void addUse();
  void repeatOp();
  void addMask();
  void changeAttribute();
  void changeType();
  void changeOp();
  void addProducer();

private:
  TypedAttr drawScalar(Type type);
  DenseElementsAttr drawElements(ShapedType type);
  Type drawTypeLike(ShapedType type);
  Value makeOddConstant(Type type);
  Operation *makeAnyOp(StringRef dialect, ValueRange operands, TypeRange types,
                       DictionaryAttr attributes);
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

DenseElementsAttr Mutator::drawElements(ShapedType type) {
  auto vector = dyn_cast<VectorType>(type);
  bool isSplat = type.getNumElements() > 64 ||
                 (vector && vector.isScalable()) || random.chance(50);
  SmallVector<Attribute> elements(isSplat ? 1 : type.getNumElements());
  for (Attribute &one : elements)
    one = drawScalar(type.getElementType());
  return DenseElementsAttr::get(type, elements);
}

/// Poison, or another constant that a folder may take for dense numbers.
Value Mutator::makeOddConstant(Type type) {
  OperationState state(op->getLoc(), "ub.poison");
  state.addTypes(type);
  if (random.chance(20)) {
    state.name = OperationName(
        random.oneOf({"llvm.mlir.undef", "llvm.mlir.zero", "llvm.mlir.poison"}),
        op->getContext());
  } else if (isa<RankedTensorType, VectorType>(type) && random.chance(35)) {
    std::string text =
        random.oneOf({"dense_resource<__elided__> : ", "sparse<> : "});
    llvm::raw_string_ostream(text) << type;
    QuietScope quiet(op->getContext());
    if (Attribute value = parseAttribute(text, op->getContext())) {
      state.name = OperationName("arith.constant", op->getContext());
      state.addAttribute("value", value);
    }
  }
  return builder.create(state)->getResult(0);
}

Value Mutator::makeConstant(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (random.chance(20) || !getElementTypeOrSelf(type).isIntOrIndexOrFloat() ||
      (shaped && (isa<BaseMemRefType>(type) || !shaped.hasStaticShape())))
    return makeOddConstant(type);
  TypedAttr value =
      shaped ? cast<TypedAttr>(drawElements(shaped)) : drawScalar(type);
  // Only the op's own dialect may have constants of a signed type.
  if (getElementTypeOrSelf(type).isSignlessIntOrIndexOrFloat())
    return arith::ConstantOp::create(builder, op->getLoc(), value);
  Operation *constant = op->getDialect()
                            ? op->getDialect()->materializeConstant(
                                  builder, value, type, op->getLoc())
                            : nullptr;
  return constant ? constant->getResult(0) : makeOddConstant(type);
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

/// Draws new numbers for one attribute, such as the value of a constant.
void Mutator::changeAttribute() {
  DictionaryAttr attributes = getAllAttrs(op);
  if (attributes.empty())
    return;
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](TypedAttr old) -> std::optional<Attribute> {
    if (isa<IntegerAttr, FloatAttr>(old))
      return drawScalar(old.getType());
    auto dense = dyn_cast<DenseElementsAttr>(old);
    if (dense && dense.getElementType().isIntOrIndexOrFloat())
      return drawElements(dense.getType());
    return std::nullopt;
  });
  NamedAttribute chosen = random.oneOf(attributes.getValue());
  putAttr(op, chosen.getName(), replacer.replace(chosen.getValue()));
}

/// Unranked, or with an encoding or a memory space, or with sizes that are
/// dynamic, 0 or 1.
Type Mutator::drawTypeLike(ShapedType type) {
  Type element = type.getElementType();
  auto memref = dyn_cast<BaseMemRefType>(type);
  if (!isa<VectorType>(type) && random.chance(25))
    return memref ? UnrankedMemRefType::get(element, memref.getMemorySpace())
                  : Type(UnrankedTensorType::get(element));
  SmallVector<int64_t> shape(type.hasRank() ? type.getShape()
                                            : ArrayRef<int64_t>());
  if (!isa<VectorType>(type) && random.chance(25))
    return memref ? MemRefType::get(shape, element, AffineMap(),
                                    builder.getI64IntegerAttr(3))
                  : Type(RankedTensorType::get(shape, element,
                                               builder.getStringAttr("tag")));
  int64_t size =
      isa<VectorType>(type)
          ? 1
          : random.oneOf<int64_t>({ShapedType::kDynamic, ShapedType::kDynamic,
                                   ShapedType::kDynamic, 0, 1, 2});
  for (int64_t &old : shape)
    old = shape.size() == 1 || random.chance(60) ? size : old;
  return type.clone(shape);
}

/// Changes the type of one operand or result, or of many values like it.
void Mutator::changeType() {
  SmallVector<Value> values(op->getOperands());
  llvm::append_range(values, op->getResults());
  llvm::erase_if(values, [](Value value) {
    return !isa<TensorType, BaseMemRefType, VectorType>(value.getType());
  });
  if (values.empty())
    return;
  Value chosen = random.oneOf(values);
  auto old = cast<ShapedType>(chosen.getType());
  Type type = drawTypeLike(old);
  int percent = random.oneOf({0, 0, 50, 100});
  auto change = [&](ValueRange candidates) {
    for (Value value : candidates)
      if (value == chosen || (value.getType() == old && random.chance(percent)))
        value.setType(type);
  };
  function.walk([&](Block *block) { change(block->getArguments()); });
  function.walk([&](Operation *other) {
    if (!other->hasTrait<OpTrait::ConstantLike>())
      return change(other->getResults());
    // A constant keeps its numbers if they fit the new type.
    auto shaped = cast<ShapedType>(type);
    if (other->getResult(0).getType() != old || !shaped.hasStaticShape() ||
        (other->getResult(0) != chosen && percent != 100))
      return;
    other->getResult(0).setType(type);
    for (NamedAttribute attribute : getAllAttrs(other))
      if (auto dense = dyn_cast<DenseElementsAttr>(attribute.getValue());
          dense && dense.getType() == old &&
          old.getElementType().isIntOrIndexOrFloat())
        putAttr(other, attribute.getName(),
                shaped.getShape() == old.getShape() ? dense.reshape(shaped)
                                                    : drawElements(shaped));
  });
  TypeRange results = function.getResultTypes();
  function.walk([&](func::ReturnOp end) { results = end.getOperandTypes(); });
  function.setType(
      builder.getFunctionType(function.front().getArgumentTypes(), results));
}

/// Some op of `dialect` that verifies, before `op`, or null if none was found.
Operation *Mutator::makeAnyOp(StringRef dialect, ValueRange operands,
                              TypeRange types, DictionaryAttr attributes) {
  auto names = llvm::filter_to_vector(
      op->getContext()->getRegisteredOperationsByDialect(dialect),
      [&](OperationName name) {
        return name.hasTrait<OpTrait::ZeroRegions>() &&
               name.hasTrait<OpTrait::OneOperand>() == (operands.size() == 1) &&
               !name.hasTrait<OpTrait::IsTerminator>() &&
               !name.hasTrait<OpTrait::AttrSizedOperandSegments>();
      });
  OpBuilder before(op);
  QuietScope quiet(op->getContext());
  for (size_t tries = std::min<size_t>(names.size(), 20); tries != 0; --tries) {
    OperationState state(op->getLoc(), random.oneOf(names), operands, types);
    for (NamedAttribute attribute : attributes)
      if (llvm::is_contained(state.name.getAttributeNames(),
                             attribute.getName()))
        state.attributes.push_back(attribute);
    Operation *other = before.create(state);
    if (passesOwnVerifier(other))
      return other;
    other->erase();
  }
  return nullptr;
}

/// Puts another op of the dialect in its place, which reaches ops that no seed
/// has.
void Mutator::changeOp() {
  if (op->getNumRegions() != 0 || !op->getNextNode())
    return;
  if (Operation *other =
          makeAnyOp(op->getName().getDialectNamespace(), op->getOperands(),
                    op->getResultTypes(), getAllAttrs(op))) {
    op->replaceAllUsesWith(other);
    std::exchange(op, other)->erase();
  }
}

/// Has a new op compute an operand, mostly from the operands that `op` has.
///
///   addi %x, %y  ->  addi %x, (subi %y, %x)
void Mutator::addProducer() {
  if (op->getNumOperands() == 0)
    return;
  OpOperand &operand = op->getOpOperand(random.next() % op->getNumOperands());
  Type type = operand.get().getType();
  SmallVector<Value> inputs(random.oneOf({1, 2, 2}));
  for (Value &input : inputs) {
    input = random.oneOf(op->getOperands());
    if (input.getType() != type || random.chance(30))
      input = random.chance(60) ? makeConstant(type) : operand.get();
  }
  StringRef dialect = random.chance(50) ? op->getName().getDialectNamespace()
                      : isa<TensorType>(type)     ? "tensor"
                      : isa<BaseMemRefType>(type) ? "memref"
                                                  : "arith";
  if (Operation *producer =
          makeAnyOp(dialect, inputs, type, builder.getDictionaryAttr({})))
    operand.set(producer->getResult(0));
}

Operation *mutateOp(Operation *op, Random &random) {
  const std::pair<int, void (Mutator::*)()> weights[] = {
      {5, &Mutator::replaceOperand}, {4, &Mutator::changeType},
      {3, &Mutator::addProducer},    {2, &Mutator::changeAttribute},
      {1, &Mutator::changeFlags},    {1, &Mutator::addUse},
      {1, &Mutator::repeatOp},       {1, &Mutator::addMask},
      {1, &Mutator::changeOp}};
  SmallVector<void (Mutator::*)(), 32> edits;
  for (auto [weight, edit] : weights)
    edits.append(weight, edit);
  Mutator mutator(op, random);
  (mutator.*random.oneOf(edits))();
  return mutator.getOp();
}

OwningOpRef<ModuleOp> parseQuietly(StringRef text, MLIRContext &context) {
  QuietScope quiet(&context);
  return parseSourceString<ModuleOp>(text, &context, "program");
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
  if (!ops.empty())
    mutateOp(random.oneOf(ops), random);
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
        parseQuietly(random.chance(40) ? mutateText(text, random)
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
