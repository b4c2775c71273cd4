//===- LoopAxes.cpp - The axes of SCF loops -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/SCF/LoopAxes.h"

#include "mlir_ext/Support/Compatibility.h"

#include "llvm/ADT/TypeSwitch.h"

namespace mlir::ext::detail {

static LoopAxis makeAxis(BlockArgument variable, OpFoldResult lower,
                         OpFoldResult upper, OpFoldResult step) {
  LoopAxis axis{variable, AppliedMap::of(lower), AppliedMap::of(upper)};
  axis.dynamicStep = dyn_cast<Value>(step);
  if (!axis.dynamicStep)
    axis.step = cast<IntegerAttr>(cast<Attribute>(step)).getInt();
  return axis;
}

template <typename Range>
static LoopAxes zipAxes(Block *body, Range lower, Range upper, Range steps) {
  LoopAxes axes;
  for (auto [position, low, high, step] : llvm::enumerate(lower, upper, steps))
    axes.push_back(makeAxis(body->getArgument(position), low, high, step));
  return axes;
}

LoopAxis getAxis(scf::ForOp loop) {
  LoopAxis axis = makeAxis(loop.getBody()->getArgument(0), loop.getLowerBound(),
                           loop.getUpperBound(), loop.getStep());
  axis.isUnsigned = comparesUnsigned(loop);
  return axis;
}

LoopAxes getAxes(scf::ParallelOp loop) {
  return zipAxes(loop.getBody(), loop.getLowerBound(), loop.getUpperBound(),
                 loop.getStep());
}

LoopAxes getAxes(scf::ForallOp loop) {
  return zipAxes(loop.getBody(), loop.getMixedLowerBound(),
                 loop.getMixedUpperBound(), loop.getMixedStep());
}

LoopAxes findAxes(Operation *op) {
  return llvm::TypeSwitch<Operation *, LoopAxes>(op)
      .Case<scf::ForOp, scf::ParallelOp, scf::ForallOp, affine::AffineForOp,
            affine::AffineParallelOp>([](auto loop) { return getAxes(loop); })
      .Default([](Operation *) { return LoopAxes(); });
}

std::optional<LoopAxis> findAxis(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  Operation *owner = argument ? argument.getOwner()->getParentOp() : nullptr;
  if (!owner)
    return std::nullopt;
  LoopAxes axes = findAxes(owner);
  if (argument.getArgNumber() >= axes.size())
    return std::nullopt;
  return axes[argument.getArgNumber()];
}

} // namespace mlir::ext::detail
