//===- Correction.cpp - Has a driver follow corrections -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Corrections/Correction.h"

#include "mlir_ext/Upstream/Corrections/DryRun.h"
#include "mlir_ext/Upstream/internal/Provenance.h"

#include "llvm/Support/Debug.h"

#define DEBUG_TYPE "ext-driver"

namespace mlir::ext::detail {
namespace {
struct RepairPattern : RewritePattern {
  RepairPattern(OperationName root, const Correction &row)
      : RewritePattern(root.getStringRef(), kBenefit, root.getContext()),
        row(row) {
    setDebugName(row.input);
  }
  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    return row.repair(rewriter, op);
  }

  /// It goes before the patterns that would trip over an invalid op.
  static constexpr unsigned kBenefit = 1000;
  const Correction &row;
};

class CorrectionOverride final : public RowOverride {
public:
  CorrectionOverride(Table::OpRows rows,
                     void (*addPatterns)(RewritePatternSet &),
                     FallbackFold fallback)
      : RowOverride(rows), addPatterns(addPatterns),
        fallback(std::move(fallback)),
        folderGuard(buildGuard(nullptr, /*isDryRun=*/false)),
        folderDryRun(buildGuard(nullptr, /*isDryRun=*/true)) {}

  LogicalResult fold(Operation *op, ArrayRef<Attribute> operands,
                     SmallVectorImpl<OpFoldResult> &results) override {
    bool isSkipped = (folderGuard && !folderGuard(op)) ||
                     (folderDryRun && !folderDryRun(op));
    LLVM_DEBUG(if (isSkipped) llvm::dbgs()
               << "a correction skips the folder at " << op->getLoc() << "\n");
    if (fallback && succeeded(fallback(op, isSkipped, results)))
      return success();
    return isSkipped ? failure() : RowOverride::fold(op, operands, results);
  }
  Guard getGuard(const Pattern &pattern) override {
    return buildGuard(&pattern, /*isDryRun=*/false);
  }
  Guard getDryRun(const Pattern &pattern) override {
    return buildGuard(&pattern, /*isDryRun=*/true);
  }
  Repair createRepair(OperationName name) override {
    SmallVector<const Row *> found = lookUp(Hook::kOperands);
    if (found.empty())
      return {};
    const auto *row = cast<Correction>(llvm::getSingleElement(found));
    return {std::make_unique<RepairPattern>(name, *row), row->condition()};
  }
  void addFallbackPatterns(RewritePatternSet &patterns) override {
    if (addPatterns)
      addPatterns(patterns);
  }

private:
  /// Of the rows with a dry run, or else of the others.
  Guard buildGuard(const Pattern *pattern, bool isDryRun);

  void (*addPatterns)(RewritePatternSet &);
  FallbackFold fallback;
  Guard folderGuard, folderDryRun;
};
} // namespace

OpRewriteOverride::Guard CorrectionOverride::buildGuard(const Pattern *pattern,
                                                        bool isDryRun) {
  // Where one condition explains several faults, it is asked once.
  SmallVector<SkipConditionFactory, 2> factories;
  SmallVector<SkipCondition, 1> conditions;
  auto add = [&](const Row *row, bool isNamed) {
    const auto *correction = cast<Correction>(row);
    if (correction->needsDryRun != isDryRun ||
        llvm::is_contained(factories, correction->condition))
      return;
    factories.push_back(correction->condition);
    SkipCondition condition = correction->condition();
    // To find out whose a pattern is takes longer than most conditions.
    if (!isNamed)
      condition = [condition, pattern, row](Operation *op) {
        return condition(op) &&
               (isCanonicalizationOf(row->dialect, *pattern) ||
                isCanonicalizationOf(op->getName().getDialectNamespace(),
                                     *pattern));
      };
    conditions.push_back(std::move(condition));
  };
  for (const Row *row : findRows(pattern))
    add(row, /*isNamed=*/true);
  if (pattern)
    for (const Row *row : lookUp(Hook::kAll))
      add(row, /*isNamed=*/false);
  Guard isSpared = runUnless(std::move(conditions));
  if (!isDryRun || !isSpared)
    return isSpared;
  return [isSpared, pattern](Operation *op) {
    return isSpared(op) ||
           !leavesInvalidIR(op, static_cast<const RewritePattern *>(pattern));
  };
}

bool skipsFolder(ArrayRef<const Correction *> rows, Operation *op) {
  bool needsDryRun = false;
  for (const Correction *row : rows) {
    if (!row->condition()(op))
      continue;
    if (!row->needsDryRun)
      return true;
    needsDryRun = true;
  }
  return needsDryRun && leavesInvalidIR(op, /*pattern=*/nullptr);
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
