//===- Precondition.cpp - What a pattern needs to match -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/Precondition.h"

#include "mlir_ext/Rewrite/Features.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace mlir::ext {
using detail::Features;

/// A label needs no RTTI, stays with a frozen pattern, and means nothing to
/// other drivers.
static constexpr StringLiteral kLabel = "ext.needs=";

Precondition Precondition::constantOperand() {
  return Precondition(Features::kConstantOperand);
}
Precondition Precondition::dynamicShape() {
  return Precondition(Features::kDynamicShape);
}
Precondition Precondition::repeatedOperand() {
  return Precondition(Features::kRepeatedOperand);
}
Precondition Precondition::unusedResult() {
  return Precondition(Features::kUnusedResult);
}
Precondition Precondition::operandFrom(StringRef opName) {
  return Precondition(Features::ofProducer(opName));
}

void addPrecondition(Pattern &pattern, Precondition precondition) {
  // The context keeps the string alive.
  pattern.addDebugLabels(
      StringAttr::get(pattern.getContext(),
                      kLabel + llvm::utohexstr(Features::of(precondition)))
          .getValue());
}

uint64_t Features::ofProducer(StringRef opName) {
  return uint64_t{1} << (kNumFixed +
                         llvm::xxh3_64bits(opName) % (64 - kNumFixed));
}

uint64_t Features::ofProducer(OperationName name) {
  return ofProducer(name.getStringRef()) |
         (name.hasTrait<OpTrait::ConstantLike>() ? kConstantOperand : 0);
}

SmallVector<uint64_t, 2> Features::getDeclared(const Pattern &pattern) {
  SmallVector<uint64_t, 2> declared;
  for (StringRef label : pattern.getDebugLabels())
    if (uint64_t alternatives = 0;
        label.consume_front(kLabel) &&
        !label.getAsInteger(/*Radix=*/16, alternatives))
      declared.push_back(alternatives);
  return declared;
}

static bool isDynamic(Type type) {
  // The two commonest are quicker to ask than the interface is.
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    return ShapedType::isDynamicShape(tensor.getShape());
  if (auto memref = dyn_cast<MemRefType>(type))
    return ShapedType::isDynamicShape(memref.getShape());
  auto shaped = type.isIntOrIndex() ? nullptr : dyn_cast<ShapedType>(type);
  return shaped && !shaped.hasStaticShape();
}

static bool repeatsOperand(Operation *op) {
  constexpr size_t maxForPairs = 8;
  MutableArrayRef<OpOperand> operands = op->getOpOperands();
  if (operands.size() > maxForPairs)
    return llvm::SmallDenseSet<Value, 32>(llvm::from_range, op->getOperands())
               .size() != operands.size();
  for (size_t i = 1; i < operands.size(); ++i)
    for (size_t j = 0; j != i; ++j)
      if (operands[i].get() == operands[j].get())
        return true;
  return false;
}

uint64_t Features::findOwn(Operation *op, uint64_t wanted) {
  uint64_t found = 0;
  if ((wanted & kRepeatedOperand) && repeatsOperand(op))
    found |= kRepeatedOperand;
  if ((wanted & kDynamicShape) &&
      (llvm::any_of(op->getResultTypes(), isDynamic) ||
       llvm::any_of(op->getOperandTypes(), isDynamic)))
    found |= kDynamicShape;
  if ((wanted & kUnusedResult) &&
      llvm::any_of(op->getResults(),
                   [](Value result) { return result.use_empty(); }))
    found |= kUnusedResult;
  return found;
}

} // namespace mlir::ext
