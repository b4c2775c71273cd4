//===- Index.cpp - Corrections for index ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/IR/Matchers.h"

namespace mlir::ext::detail {
using namespace index;

static bool ordersDifference(Operation *op) {
  IndexCmpPredicate predicate = cast<CmpOp>(op).getPred();
  return predicate != IndexCmpPredicate::EQ &&
         predicate != IndexCmpPredicate::NE;
}

/// Upstream folds the two constants only if that is right for 32 and for 64
/// bits.
static bool mergesConstantsThatMayNotFold(Operation *op) {
  Operation *inner = op->getOperand(0).getDefiningOp();
  auto mayNotFold = [](Operation *owner) {
    return hasConstant(owner, [&](Attribute value, Type) {
      auto number = dyn_cast<IntegerAttr>(value);
      return !number || (isa<MinSOp, MinUOp, MaxSOp, MaxUOp>(owner) &&
                         !number.getValue().isSignedIntN(32));
    });
  };
  return inner && inner->getName() == op->getName() &&
         (mayNotFold(op) || mayNotFold(inner));
}

static std::vector<Correction> makeRows() {
  return {
      correct<ordersDifference>("index-order-of-difference",
                                {{"index.cmp", Hook::kNameless}},
                                "compares two indices in place of their "
                                "difference and 0, though that may wrap",
                                "any predicate but `eq` and `ne`", 216042),
      correct<hasUnstorableIndex>(
          "index-ceildivs-of-minimum", {{"index.ceildivs"}},
          "negates the least index, and gives the wrong sign",
          "an op with that constant", 215696),
      correct<mergesConstantsThatMayNotFold>(
          "index-reassociation-never-converges",
          onEach({"index.add", "index.mul", "index.and", "index.or",
                  "index.xor", "index.mins", "index.minu", "index.maxs",
                  "index.maxu"},
                 Hook::kNameless),
          "fails after it has made an op, so that no driver converges",
          "a pair with poison, and a min or max with a constant of over 32 "
          "bits"),
  };
}

Table correctIndex() { return makeCorrections("index", makeRows()); }

} // namespace mlir::ext::detail
