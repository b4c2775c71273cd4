//===- LLVM.cpp - Accelerators for llvm -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Accelerators/Accelerator.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::ext::detail {
using LLVM::ExtractValueOp;
using LLVM::InsertValueOp;

namespace {
/// Folds a read of an aggregate without walking the chain that built it:
///
///   %a1 = llvm.insertvalue %x, %a0[0]
///   %a2 = llvm.insertvalue %y, %a1[1]
///   %r = llvm.extractvalue %a2[0]      ->  %x
class InsertionIndex {
public:
  explicit InsertionIndex(WatchedOps &watched) : watched(watched) {}

  std::optional<LogicalResult>
  operator()(Operation *op, SmallVectorImpl<OpFoldResult> &results);

private:
  /// An index pays only for an aggregate with many reads.
  static constexpr unsigned kMinReads = 32;
  static constexpr size_t kMaxEntries = 1 << 22;

  void addChain(InsertValueOp last);

  WatchedOps &watched;
  uint64_t version = 0;
  DenseSet<Operation *> chains;
  /// By the end of a chain and a member, the last insertion into that member.
  DenseMap<std::pair<Operation *, int64_t>, InsertValueOp> insertions;
};
} // namespace

void InsertionIndex::addChain(InsertValueOp last) {
  // In a graph region, a chain can be a cycle.
  DenseSet<Operation *> seen;
  for (InsertValueOp insert = last; insert && seen.insert(insert).second;
       insert = insert.getContainer().getDefiningOp<InsertValueOp>()) {
    watched.add(insert);
    if (insert.getPosition().empty())
      break;
    insertions.try_emplace({last, insert.getPosition().front()}, insert);
  }
  chains.insert(last);
}

std::optional<LogicalResult>
InsertionIndex::operator()(Operation *op,
                           SmallVectorImpl<OpFoldResult> &results) {
  auto read = cast<ExtractValueOp>(op);
  auto last = read.getContainer().getDefiningOp<InsertValueOp>();
  if (!last || read.getPosition().empty())
    return std::nullopt;
  if (std::exchange(version, watched.getVersion()) != watched.getVersion() ||
      insertions.size() > kMaxEntries) {
    chains.clear();
    insertions.clear();
  }
  if (!chains.contains(last)) {
    if (!llvm::hasNItemsOrMore(last->getUses(), kMinReads))
      return std::nullopt;
    addChain(last);
  }
  InsertValueOp insert = insertions.lookup({last, read.getPosition().front()});
  if (!insert || insert.getPosition() != read.getPosition())
    return std::nullopt;
  results.emplace_back(insert.getValue());
  return success();
}

static bool comparesDistinctIntegers(Operation *op) {
  return op->getOperand(0) != op->getOperand(1) &&
         op->getOperand(0).getType().isInteger();
}

Table accelerateLLVM() {
  std::vector<Prediction> predictions = {
      hasNoFolder({"llvm.br", "llvm.call", "llvm.cond_br", "llvm.fadd",
                   "llvm.fcmp", "llvm.fdiv", "llvm.fmul", "llvm.fsub",
                   "llvm.insertvalue", "llvm.load", "llvm.select", "llvm.store",
                   "llvm.sub"}),
      predict<startsWithNoConstant>(onEach({"llvm.add", "llvm.mul"}),
                                    "would find no constant to put last",
                                    "an op whose first operand is none"),
      predict<comparesDistinctIntegers>({{"llvm.icmp"}},
                                        "would find nothing to fold",
                                        "a comparison of distinct integers"),
  };
  std::vector<Shortcut> shortcuts = {
      shortenFold(
          "long-aggregate", "llvm.extractvalue",
          [](const OverrideOptions &options) -> FoldShortcut {
            return InsertionIndex(*options.watched);
          },
          "walks the whole chain of insertions for each read",
          "index the chain once"),
  };
  return makeAccelerators("llvm", std::move(predictions), std::move(shortcuts));
}

} // namespace mlir::ext::detail
