//===- CopyEmission.cpp - The ops that copy a box -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/internal/CopyBox.h"
#include "mlir_ext/AffineUtils/AffineSum.h"
#include "mlir_ext/Support/Compatibility.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::ext::detail {
using namespace affine;

static AffineExpr add(AffineExpr lhs, AffineExpr rhs, int64_t scale) {
  AffineExpr sum = AffineSum(lhs).add(rhs, scale).build(lhs.getContext());
  assert(sum && "findBox leaves room for these sums");
  return sum;
}

/// Adds the results of `offset`, times `scale`, to those of `base`.
static AppliedMap shift(const AppliedMap &base, const AppliedMap &offset,
                        int64_t scale) {
  std::array maps = {base, offset};
  SmallVector<Value, 4> operands = alignOperands(maps);
  SmallVector<AffineExpr> results;
  for (auto [lhs, rhs] :
       llvm::zip_equal(maps[0].map.getResults(), maps[1].map.getResults()))
    results.push_back(add(lhs, rhs, scale));
  return canonicalizeOperands(
      {AffineMap::get(maps[0].map.getNumDims(), maps[0].map.getNumSymbols(),
                      results, base.map.getContext()),
       operands});
}

namespace {
class CopyEmitter {
public:
  CopyEmitter(RewriterBase &rewriter, Location location, const CopyBox &box,
              const CopyOptions &options)
      : rewriter(rewriter), location(location), box(box), options(options),
        slow(box.candidate.memref), type(cast<MemRefType>(slow.getType())) {}

  Value allocate(ArrayRef<int64_t> shape, Type element, unsigned space) {
    return memref::AllocOp::create(
        rewriter, location,
        MemRefType::get(shape, element, AffineMap(), space));
  }
  void copy(Value fast, bool isOut);

private:
  AppliedMap openLoops(unsigned count);
  void transfer(Value fast, bool isOut);
  Value createIndex(int64_t value) {
    return create<arith::ConstantIndexOp>(rewriter, location, value);
  }

  RewriterBase &rewriter;
  Location location;
  const CopyBox &box;
  const CopyOptions &options;
  Value slow;
  MemRefType type;
};
} // namespace

/// Opens loops over the first `count` dimensions of the box, as far as it lies
/// in the memref. Returns the point in the buffer, with zeros after those.
AppliedMap CopyEmitter::openLoops(unsigned count) {
  MLIRContext *context = rewriter.getContext();
  AffineExpr zero = rewriter.getAffineConstantExpr(0);
  AppliedMap point;
  SmallVector<AffineExpr> subscripts(box.shape.size(), zero);
  for (unsigned dimension = 0; dimension != count; ++dimension) {
    AppliedMap lower{rewriter.getConstantAffineMap(0), {}};
    AppliedMap upper{rewriter.getConstantAffineMap(box.shape[dimension]), {}};
    if (!box.isInside) {
      unsigned numDims = box.origin.map.getNumDims();
      unsigned numSymbols = box.origin.map.getNumSymbols();
      AffineExpr first = box.origin.map.getResult(dimension);
      AffineExpr size = rewriter.getAffineSymbolExpr(numSymbols);
      SmallVector<Value, 4> operands = box.origin.operands;
      operands.push_back(
          type.isDynamicDim(dimension)
              ? memref::DimOp::create(rewriter, location, slow, dimension)
              : createIndex(type.getDimSize(dimension)));
      auto over = [&](AffineExpr lhs, AffineExpr rhs) {
        return canonicalizeOperands(
            {AffineMap::get(numDims, numSymbols + 1, {lhs, rhs}, context),
             operands});
      };
      lower = over(zero, add(zero, first, -1));
      upper = over(upper.map.getResult(0), add(size, first, -1));
    }
    auto loop = AffineForOp::create(rewriter, location, lower.operands,
                                    lower.map, upper.operands, upper.map);
    rewriter.setInsertionPointToStart(loop.getBody());
    point.operands.push_back(loop.getInductionVar());
    subscripts[dimension] = rewriter.getAffineDimExpr(dimension);
  }
  point.map = AffineMap::get(count, 0, subscripts, context);
  return point;
}

void CopyEmitter::transfer(Value fast, bool isOut) {
  // The dimensions from `first` on are one run of elements in the memref.
  size_t first = box.shape.size();
  int64_t run = 1;
  int64_t pitch = 1;
  bool isContiguous = true;
  while (first != 0 && isContiguous) {
    run *= box.shape[--first];
    isContiguous = box.shape[first] == type.getDimSize(first);
    pitch = type.isDynamicDim(first) ? 0 : pitch * type.getDimSize(first);
  }
  // A stride covers one more dimension. It applies to the lower memory space.
  bool hasStride = first != 0 && pitch != 0 && box.shape[first - 1] != 1 &&
                   options.slowSpace < options.fastSpace;
  Value count = createIndex(hasStride ? run * box.shape[--first] : run);
  Value stride = hasStride ? createIndex(pitch) : Value();
  Value perStride = hasStride ? createIndex(run) : Value();
  Value tag = allocate({1}, rewriter.getI32Type(), options.tagSpace);
  AffineMap tagMap = rewriter.getConstantAffineMap(0);
  {
    OpBuilder::InsertionGuard guard(rewriter);
    AppliedMap inFast = openLoops(first);
    std::pair from(slow, shift(inFast, box.origin, 1));
    std::pair to(fast, inFast);
    if (isOut)
      std::swap(from, to);
    create<AffineDmaStartOp>(rewriter, location, from.first, from.second.map,
                             from.second.operands, to.first, to.second.map,
                             to.second.operands, tag, tagMap, ValueRange(),
                             count, stride, perStride);
    create<AffineDmaWaitOp>(rewriter, location, tag, tagMap, ValueRange(),
                            count);
  }
  memref::DeallocOp::create(rewriter, location, tag);
}

void CopyEmitter::copy(Value fast, bool isOut) {
  if (options.usesDma && box.isInside && type.getLayout().isIdentity())
    return transfer(fast, isOut);
  OpBuilder::InsertionGuard guard(rewriter);
  AppliedMap inFast = openLoops(box.shape.size());
  std::pair from(slow, shift(inFast, box.origin, 1));
  std::pair to(fast, inFast);
  if (isOut)
    std::swap(from, to);
  Value element = AffineLoadOp::create(rewriter, location, from.first,
                                       from.second.map, from.second.operands);
  AffineStoreOp::create(rewriter, location, element, to.first, to.second.map,
                        to.second.operands);
}

void emitCopies(RewriterBase &rewriter, AffineForOp nest, const CopyBox &box,
                const CopyOptions &options) {
  CopyEmitter emitter(rewriter, nest.getLoc(), box, options);
  auto type = cast<MemRefType>(box.candidate.memref.getType());
  rewriter.setInsertionPoint(nest);
  Value fast =
      emitter.allocate(box.shape, type.getElementType(), options.fastSpace);
  if (!box.isOverwritten)
    emitter.copy(fast, /*isOut=*/false);
  rewriter.setInsertionPointAfter(nest);
  // To write back what the nest has not stored could undo another's store, so
  // each store then goes to the memref as well.
  bool writesThrough = box.candidate.mayBeShared && !box.isAllStored;
  if (box.isWritten && !writesThrough)
    emitter.copy(fast, /*isOut=*/true);
  memref::DeallocOp::create(rewriter, nest.getLoc(), fast);

  for (Operation *access : box.candidate.accesses) {
    if (writesThrough && isa<AffineStoreOp>(access)) {
      rewriter.setInsertionPoint(access);
      rewriter.clone(*access);
    }
    AppliedMap subscripts = shift(getAppliedMap(access), box.origin, -1);
    rewriter.modifyOpInPlace(access, [&] {
      access->setOperand(isa<AffineLoadOp>(access) ? 0 : 1, fast);
      setAppliedMap(access, subscripts);
    });
  }
}

} // namespace mlir::ext::detail
