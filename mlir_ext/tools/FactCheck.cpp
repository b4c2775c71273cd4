//===- FactCheck.cpp - Finds the range fact that a run belies -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/tools/FactCheck.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dominance.h"
#include "mlir_ext/Range/RangeProver.h"
#include "mlir_ext/Support/Printing.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::ext::detail {

/// A fact speaks of the values of its op, and of what those were made from.
static llvm::SetVector<Value> collectValues(Operation *source, Operation *at) {
  constexpr size_t mostValues = 12;
  llvm::SetVector<Value> values;
  values.insert_range(at->getPrevNode()
                          ? ValueRange(source->getResults())
                          : ValueRange(at->getBlock()->getArguments()));
  values.insert_range(source->getOperands());
  for (size_t i = 0; i != values.size() && values.size() < mostValues; ++i)
    if (Operation *producer = values[i].getDefiningOp())
      values.insert_range(producer->getOperands());
  return values;
}

void blameWrongFact(Replay replay, Finding &finding) {
  constexpr unsigned mostQuestions = 20000;
  RangeProver prover;
  DominanceInfo dominance;
  unsigned numQuestions = 0;
  Operation *previous = nullptr;
  replay([&](Operation *at, const ValueTable &table) {
    // A block is entered from the op around it, or by a branch.
    Operation *source = at->getPrevNode()                ? at->getPrevNode()
                        : at->getBlock()->isEntryBlock() ? at->getParentOp()
                                                         : previous;
    previous = at;
    if (++numQuestions > mostQuestions)
      return;
    SmallVector<Quantity> state;
    std::string text;
    auto pin = [&](const Quantity &quantity, int64_t number) {
      state.append({quantity - number, Quantity(number) - quantity});
    };
    for (Value value : collectValues(source, at)) {
      // After a branch back, a value of the last iteration no longer counts.
      if (!dominance.properlyDominates(value, at))
        continue;
      Datum datum = table.lookup(value);
      if (auto type = dyn_cast<ShapedType>(value.getType());
          type && type.hasRank() && datum.array && !isa<VectorType>(type)) {
        for (auto [dimension, size] : llvm::enumerate(datum.array->sizes))
          pin(prover.getSize(value, static_cast<int64_t>(dimension)), size);
      } else if (prover.getWidth(value) > 1 &&
                 datum.scalar.state == Scalar::State::Defined) {
        pin(prover.get(value), datum.scalar.bits.getSExtValue());
        if (value.getDefiningOp() == source)
          text += llvm::formatv(", whose result is {0}",
                                datum.scalar.bits.getSExtValue());
      } else if (datum.scalar.isPoison() && value.getType().isIntOrIndex()) {
        // No fact holds of poison.
        return;
      }
    }
    if (!prover.refute(at, state))
      return;
    numQuestions = mostQuestions;
    finding.explanation +=
        "\nthe facts rule out what this input gives in " +
        printBriefly(source) + text + "\n" +
        (finding.rewrite.empty() ? "the pass" : finding.rewrite) + " at " +
        finding.location + " has only relied on them";
    finding.rewrite =
        ("a range fact of " + source->getName().getStringRef()).str();
    finding.location = describeLocation(source->getLoc());
  });
}

} // namespace mlir::ext::detail
