//===- Accelerator.cpp - Has a driver follow accelerators -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Accelerators/Accelerator.h"

namespace mlir::ext::detail {
namespace {
class AcceleratorOverride final : public RowOverride {
public:
  AcceleratorOverride(Table::OpRows rows, const OverrideOptions &options)
      : RowOverride(rows) {
    if (const Shortcut *row = findShortcut(nullptr);
        row && options.takesShortcuts)
      foldShortcut = row->makeFold(options);
  }

  LogicalResult fold(Operation *op, ArrayRef<Attribute> operands,
                     SmallVectorImpl<OpFoldResult> &results) override {
    std::optional<LogicalResult> quick =
        foldShortcut ? foldShortcut(op, results) : std::nullopt;
    return quick ? *quick : RowOverride::fold(op, operands, results);
  }
  Guard getPrediction(const Pattern &pattern) override {
    return buildPrediction(&pattern);
  }
  Guard getFoldPrediction() override { return buildPrediction(nullptr); }
  SmallVector<Precondition, 2>
  getPreconditions(const Pattern *pattern) override {
    SmallVector<Precondition, 2> all;
    for (const Row *row : findRows(pattern))
      if (const auto *prediction = dyn_cast<Prediction>(row))
        llvm::append_range(all, prediction->preconditions);
    return all;
  }
  PatternShortcut getShortcut(const Pattern &pattern) override {
    const Shortcut *row = findShortcut(&pattern);
    return row ? row->makePattern() : nullptr;
  }

private:
  Guard buildPrediction(const Pattern *pattern) {
    SmallVector<SkipCondition, 1> conditions;
    for (const Row *row : findRows(pattern))
      if (const auto *prediction = dyn_cast<Prediction>(row);
          prediction && prediction->condition)
        conditions.push_back(prediction->condition());
    return runUnless(std::move(conditions));
  }
  const Shortcut *findShortcut(const Pattern *pattern) {
    ArrayRef<const Row *> found = findRows(pattern);
    assert(llvm::count_if(found, llvm::IsaPred<Shortcut>) <= 1 &&
           "a hook has at most one shortcut");
    const auto *it = llvm::find_if(found, llvm::IsaPred<Shortcut>);
    return it == found.end() ? nullptr : cast<Shortcut>(*it);
  }

  FoldShortcut foldShortcut;
};
} // namespace

SkipCondition Prediction::makeWholeCondition() const {
  if (condition)
    return condition();
  return [this](Operation *op) {
    uint64_t features = Features::findOwn(op, Features::kOwn);
    for (Value operand : op->getOperands())
      if (Operation *producer = operand.getDefiningOp())
        features |= Features::ofProducer(producer->getName());
    return llvm::any_of(preconditions, [&](Precondition needed) {
      return !(Features::of(needed) & features);
    });
  };
}

Table makeAccelerators(StringRef dialect, std::vector<Prediction> predictions,
                       std::vector<Shortcut> shortcuts) {
  Table table{dialect, [](Table::OpRows found, OverrideOptions options) {
                return options.accelerators
                           ? std::make_unique<AcceleratorOverride>(found,
                                                                   options)
                           : nullptr;
              }};
  table.add(std::move(predictions));
  table.add(std::move(shortcuts));
  return table;
}

} // namespace mlir::ext::detail
