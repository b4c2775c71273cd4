//===- Correction.cpp - Has a driver follow corrections -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Corrections/Correction.h"

#include "mlir_ext/Upstream/Corrections/DryRun.h"

#include "llvm/Support/Debug.h"

#define DEBUG_TYPE "ext-driver"

namespace mlir::ext::detail {
namespace {
class CorrectionOverride final : public RowOverride {
public:
  CorrectionOverride(Table::OpRows rows,
                     void (*addPatterns)(RewritePatternSet &),
                     FallbackFold fallback)
      : RowOverride(rows), addPatterns(addPatterns),
        fallback(std::move(fallback)), folderGuard(buildGuard(nullptr)) {}

  LogicalResult fold(Operation *op, ArrayRef<Attribute> operands,
                     SmallVectorImpl<OpFoldResult> &results) override {
    bool isSkipped = folderGuard && !folderGuard(op);
    LLVM_DEBUG(if (isSkipped) llvm::dbgs()
               << "a correction skips the folder at " << op->getLoc() << "\n");
    if (fallback && succeeded(fallback(op, isSkipped, results)))
      return success();
    return isSkipped ? failure() : RowOverride::fold(op, operands, results);
  }
  Guard getGuard(const Pattern &pattern) override {
    return buildGuard(&pattern);
  }
  void addFallbackPatterns(RewritePatternSet &patterns) override {
    if (addPatterns)
      addPatterns(patterns);
  }

private:
  Guard buildGuard(const Pattern *pattern);

  void (*addPatterns)(RewritePatternSet &);
  FallbackFold fallback;
  Guard folderGuard;
};
} // namespace

OpRewriteOverride::Guard
CorrectionOverride::buildGuard(const Pattern *pattern) {
  // Where one condition explains several faults, it is asked once.
  SmallVector<SkipConditionFactory, 2> factories;
  SmallVector<SkipCondition, 1> conditions, dryRunConditions;
  for (const Row *row : findRows(pattern)) {
    const auto *correction = cast<Correction>(row);
    if (llvm::is_contained(factories, correction->condition))
      continue;
    factories.push_back(correction->condition);
    (correction->needsDryRun ? dryRunConditions : conditions)
        .push_back(correction->condition());
  }
  // The dry run comes last, as the other rows keep it from crashing.
  if (Guard isSpared = runUnless(std::move(dryRunConditions)))
    conditions.push_back([isSpared, pattern](Operation *op) {
      return !isSpared(op) &&
             leavesInvalidIR(op, static_cast<const RewritePattern *>(pattern));
    });
  return runUnless(std::move(conditions));
}

Table makeCorrections(StringRef dialect, std::vector<Correction> rows,
                      void (*addPatterns)(RewritePatternSet &),
                      FallbackFold (*makeFold)(bool)) {
  auto makeOverride = [=](Table::OpRows found, OverrideOptions options) {
    return options.corrections
               ? std::make_unique<CorrectionOverride>(
                     found, addPatterns,
                     makeFold ? makeFold(options.improves) : nullptr)
               : nullptr;
  };
  Table table{dialect, makeOverride, addPatterns};
  table.add(std::move(rows));
  return table;
}

} // namespace mlir::ext::detail
