//===- StepReport.cpp - What each step removed ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/internal/StepReport.h"

#include "mlir_ext/Affine/Normalization.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::ext::detail {

StepReport::Counts StepReport::count(Operation *root) {
  using namespace affine;
  Counts counts{};
  forEachOp(root->getRegions(), [&](Operation *op) {
    ++counts[0];
    counts[1] += isa<LoopLikeOpInterface>(op);
    counts[2] += isa<AffineMinOp, AffineMaxOp, arith::MinSIOp, arith::MaxSIOp,
                     arith::MinUIOp, arith::MaxUIOp>(op);
    counts[3] += isa<AffineIfOp, scf::IfOp>(op);
    counts[4] += isa<AffineForOp, AffineParallelOp>(op) && !isNormal(op);
  });
  return counts;
}

StepProgress StepReport::measure(StringRef name, Operation *part,
                                 function_ref<StepProgress()> step) {
  Counts earlier = count(part);
  StepProgress progress = step();
  Counts later = count(part);
  for (auto [total, before, after] :
       llvm::zip_equal(removed[name], earlier, later))
    total += before - after;
  return progress;
}

void StepReport::emit(Operation *root) const {
  constexpr const char *row = "\n{0,-14}{1,8}{2,8}{3,9}{4,8}{5,14}";
  std::string table = llvm::formatv(row, "", "ops", "loops", "min/max",
                                    "guards", "unnormalized");
  auto addRow = [&](StringRef name, const Counts &n) {
    table += llvm::formatv(row, name, n[0], n[1], n[2], n[3], n[4]);
  };
  for (const auto &[step, counts] : removed)
    addRow(step, counts);
  addRow("left", count(root));
  emitRemark(root->getLoc()) << "removed by each step:" << table;
}

} // namespace mlir::ext::detail
