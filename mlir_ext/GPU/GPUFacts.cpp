//===- GPUFacts.cpp - Facts from GPU ids ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/GPU/GPUFacts.h"

#include "mlir_ext/Range/RangeFacts.h"
#include "mlir_ext/Support/Attributes.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::ext {
using namespace gpu;

/// The GPU dialect's own limit on every id and count.
static constexpr int64_t kMaxCount = std::numeric_limits<uint32_t>::max();
/// And on the lanes of a subgroup, unless an op states another.
static constexpr int64_t kMaxSubgroupSize = 128;

namespace {
/// Threads in a block, or blocks in the grid, along one dimension.
struct Axis {
  bool isThread;
  Dimension dimension;

  Value pick(KernelDim3 values) const {
    if (dimension == Dimension::x)
      return values.x;
    return dimension == Dimension::y ? values.y : values.z;
  }
  Value getId(LaunchOp launch) const {
    return pick(isThread ? launch.getThreadIds() : launch.getBlockIds());
  }
  Value getCount(LaunchOp launch) const {
    return pick(isThread ? launch.getBlockSize() : launch.getGridSize());
  }
  Value getCountOperand(LaunchOp launch) const {
    return pick(isThread ? launch.getBlockSizeOperandValues()
                         : launch.getGridSizeOperandValues());
  }

  /// The count that a kernel is declared to be launched with.
  std::optional<int64_t> getKnownCount(Operation *function) const {
    StringRef name = isThread ? "gpu.known_block_size" : "gpu.known_grid_size";
    auto sizes = detail::findAttr<DenseI32ArrayAttr>(function, name);
    if (!sizes && isa<GPUFuncOp>(function))
      sizes =
          detail::findAttr<DenseI32ArrayAttr>(function, name.split('.').second);
    auto position = static_cast<int64_t>(dimension);
    if (!sizes || position >= sizes.size() || sizes[position] < 1)
      return std::nullopt;
    return sizes[position];
  }

  Quantity getParameter(RangeFacts &facts, bool isId) const {
    return facts.getParameter((Twine(isThread ? "gpu.thread" : "gpu.block") +
                               (isId ? "_id." : "_count.") +
                               stringifyDimension(dimension))
                                  .str());
  }
};
} // namespace

static void describeLaunch(LaunchOp launch, Value value, ValueFacts &facts) {
  for (bool isThread : {false, true}) {
    for (Dimension dimension : {Dimension::x, Dimension::y, Dimension::z}) {
      Axis axis{isThread, dimension};
      if (value == axis.getCount(launch)) {
        facts.setValue(facts.get(axis.getCountOperand(launch)));
      } else if (value == axis.getId(launch)) {
        facts.addLowerBound(0);
        facts.addUpperBound(kMaxCount - 1);
        facts.addUpperBound(facts.get(axis.getCountOperand(launch)) - 1);
      }
    }
  }
}

/// For an id below `most`, or a count up to it. A narrow `index` may be unable
/// to hold that, and then the value may be negative.
static bool addLimits(ValueFacts &facts, Operation *op, bool isId,
                      int64_t most) {
  unsigned width = facts.getWidth(op->getResult(0));
  if (!llvm::isIntN(width, most - isId))
    return false;
  facts.addLowerBound(isId ? 0 : 1);
  facts.addUpperBound(most - isId);
  return true;
}

static void describeIndex(Operation *op, Axis axis, bool isId,
                          std::optional<APInt> upperBound, ValueFacts &facts) {
  Operation *owner = op->getParentOp();
  while (owner && !isa<LaunchOp, FunctionOpInterface>(owner))
    owner = owner->getParentOp();
  auto launch = dyn_cast_if_present<LaunchOp>(owner);
  std::optional<int64_t> known =
      owner ? axis.getKnownCount(owner) : std::nullopt;
  if (known && !isId)
    return facts.setValue(*known);

  // Every op that asks for this id or count gets the same answer.
  Quantity same =
      launch ? facts.get(isId ? axis.getId(launch) : axis.getCount(launch))
             : axis.getParameter(facts, isId);
  if (launch && !upperBound)
    return facts.setValue(same);
  facts.addLowerBound(same);
  facts.addUpperBound(same);
  int64_t most = known.value_or(kMaxCount);
  if (upperBound && upperBound->isStrictlyPositive())
    most = std::min(most, upperBound->getSExtValue());
  // The count has to fit as well, to be a bound.
  if (addLimits(facts, op, isId, most) && isId && !launch && !known &&
      llvm::isIntN(facts.getWidth(op->getResult(0)), kMaxCount))
    facts.addUpperBound(axis.getParameter(facts, /*isId=*/false) - 1);
}

template <typename IndexOp, bool IsThread, bool IsId>
static void addIndexSource(DialectRegistry &registry) {
  addValueRangeSource<IndexOp>(
      registry, [](IndexOp op, Value, ValueFacts &facts) {
        describeIndex(op, {IsThread, op.getDimension()}, IsId,
                      op.getUpperBound(), facts);
      });
}

/// For an id or a count of which only a constant limit is known.
template <typename IndexOp>
static void addLimitSource(DialectRegistry &registry, bool isId,
                           int64_t limit = kMaxCount) {
  addValueRangeSource<IndexOp>(
      registry,
      [=](IndexOp op, Value, ValueFacts &facts) {
        std::optional<APInt> stated = op.getUpperBound();
        int64_t most = stated && stated->isStrictlyPositive()
                           ? stated->getSExtValue()
                           : limit;
        addLimits(facts, op, isId, most);
      },
      "limit");
}

void registerGPURangeFacts(DialectRegistry &registry) {
  addValueRangeSource<LaunchOp>(registry, describeLaunch);
  addGuardRangeSource<LaunchOp>(
      registry, [](LaunchOp launch, Region &, GuardFacts &facts) {
        for (KernelDim3 sizes : {launch.getGridSizeOperandValues(),
                                 launch.getBlockSizeOperandValues()})
          for (Value size : {sizes.x, sizes.y, sizes.z})
            facts.assumeNonNegative(facts.get(size) - 1);
      });
  addIndexSource<ThreadIdOp, /*IsThread=*/true, /*IsId=*/true>(registry);
  addIndexSource<BlockDimOp, /*IsThread=*/true, /*IsId=*/false>(registry);
  addIndexSource<BlockIdOp, /*IsThread=*/false, /*IsId=*/true>(registry);
  addIndexSource<GridDimOp, /*IsThread=*/false, /*IsId=*/false>(registry);
  addLimitSource<LaneIdOp>(registry, /*isId=*/true, kMaxSubgroupSize);
  addLimitSource<SubgroupSizeOp>(registry, /*isId=*/false, kMaxSubgroupSize);
  addLimitSource<SubgroupIdOp>(registry, /*isId=*/true);
  addLimitSource<NumSubgroupsOp>(registry, /*isId=*/false);
  addLimitSource<ClusterIdOp>(registry, /*isId=*/true);
  addLimitSource<ClusterDimOp>(registry, /*isId=*/false);
  addLimitSource<ClusterBlockIdOp>(registry, /*isId=*/true);
  addLimitSource<ClusterDimBlocksOp>(registry, /*isId=*/false);
  addLimitSource<GlobalIdOp>(registry, /*isId=*/true,
                             std::numeric_limits<int64_t>::max());
}

} // namespace mlir::ext
