//===- ArithRows.cpp - Upstream's arith rewrites --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/RangeProver.h"
#include "mlir_ext/Support/IndexWidth.h"
#include "mlir_ext/Upstream/Table.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::ext::detail {

static Operation *getFirstCast(Operation *op) {
  Operation *first = op->getOperand(0).getDefiningOp();
  return first && first->getName() == op->getName() ? first : nullptr;
}

static bool followsNoCast(Operation *op) { return !getFirstCast(op); }

static bool followsTruncatingCast(Operation *op) {
  Operation *first = getFirstCast(op);
  if (!first)
    return false;
  auto getWidth = [&](Value value) {
    Type type = getElementTypeOrSelf(value);
    return type.isIndex() ? getIndexWidth(op) : type.getIntOrFloatBitWidth();
  };
  Value source = first->getOperand(0);
  unsigned width = getWidth(op->getOperand(0));
  if (width >= getWidth(source))
    return false;
  if (width == 0 || width >= 64)
    return true;

  // This prover serves one pair, so it must not read all that the pairs share.
  RangeOptions options;
  options.reach = 32;
  RangeProver prover(options);
  int64_t half = int64_t{1} << (width - 1);
  Quantity least = isa<arith::IndexCastOp>(op) ? -half : 0;
  Quantity value = prover.get(source);
  return !prover.proveLessOrEqual(op, least, value) ||
         !prover.proveLessOrEqual(op, value, least + half + (half - 1));
}

static std::vector<Row> makeRows() {
  using Kind = Row::Kind;
  const Hook signedPair{"arith.index_cast",
                        "(anonymous namespace)::IndexCastOfIndexCast"};
  const Hook unsignedPair{"arith.index_castui",
                          "(anonymous namespace)::IndexCastUIOfIndexCastUI"};
  return {
      {Kind::Correction,
       "truncating-cast",
       {signedPair},
       stateless<followsTruncatingCast>,
       "cancels two casts of which the first truncates",
       "such a pair, unless the value provably fits"},
      {Kind::Correction,
       "truncating-unsigned-cast",
       {unsignedPair},
       stateless<followsTruncatingCast>,
       "cancels two unsigned casts of which the first truncates",
       "such a pair, unless the value provably fits"},
      {Kind::Prediction,
       "lone-ops",
       {signedPair, unsignedPair},
       stateless<followsNoCast>,
       "would find no pair",
       "a cast of anything but a cast of its own kind"},
  };
}

const DialectRows &getArithRows() {
  static const DialectRows table{"arith", makeRows()};
  return table;
}

} // namespace mlir::ext::detail
