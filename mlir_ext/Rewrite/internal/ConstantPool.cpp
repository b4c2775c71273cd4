//===- ConstantPool.cpp - Merging and hoisting constants ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/ConstantPool.h"

#include "mlir/IR/Matchers.h"

namespace mlir::ext::detail {

ConstantPool::ConstantPool(Engine &engine)
    : engine(engine), merges(engine.getConfig().greedy.isConstantCSEEnabled()),
      hoists(engine.getConfig().hoistConstants.value_or(merges)) {}

void ConstantPool::clear() {
  placed.clear();
  lastLeader.clear();
  homes.clear();
}

bool ConstantPool::keepsConstants(Region *region) {
  Operation *holder = region->getParentOp();
  const OpInfo &info = engine.getTable().get(holder);
  return info.mayBeIsolated || !holder->getBlock() ||
         (info.dialectFold && info.dialectFold->shouldMaterializeInto(region));
}

Block *ConstantPool::findHome(Operation *constant) {
  if (!hoists)
    return constant->getBlock();
  SmallVector<Region *, 8> climbed;
  Region *region = constant->getParentRegion();
  while (!keepsConstants(region)) {
    if (Region *home = homes.lookup(region)) {
      region = home;
      break;
    }
    climbed.push_back(region);
    region = region->getParentRegion();
  }
  for (Region *inner : climbed)
    homes[inner] = region;
  return &region->front();
}

ConstantPool::Key ConstantPool::getKey(Operation *constant) {
  Attribute value;
  matchPattern(constant, m_Constant(&value));
  return {findHome(constant), constant->getDialect(), value,
          constant->getResult(0).getType()};
}

Operation *ConstantPool::findEqual(Key key) {
  // Where constants stay in place, those met in an enclosing block dominate.
  for (Block *&block = std::get<Block *>(key);;
       block = block->getParentOp()->getBlock()) {
    Operation *equal = placed.lookup(key);
    if (equal || hoists || keepsConstants(block->getParent()))
      return equal;
  }
}

void ConstantPool::markPlaced(Operation *constant) {
  Key key = getKey(constant);
  placed.try_emplace(key, constant);
  lastLeader[std::get<Block *>(key)] = constant;
}

bool ConstantPool::place(Operation *constant) {
  Key key = getKey(constant);
  Block *home = std::get<Block *>(key);
  Rewrite rewrite = Rewrite::of(Rewrite::Kind::Constant, constant);
  // A constant that stands for several places has none of their locations.
  auto dropLocation = [&](Operation *op) {
    op->setLoc(engine.getRewriter().getUnknownLoc());
  };

  bool mayTouch = engine.passesFilter(constant);
  if (Operation *equal = merges && mayTouch ? findEqual(key) : nullptr)
    return !engine.attempt(rewrite, constant, [&] {
      engine.getRewriter().replaceOp(constant, equal->getResults());
      dropLocation(equal);
      return true;
    });

  if (hoists) {
    Operation *&leader = lastLeader[home];
    if (constant->getBlock() == home && constant->getPrevNode() == leader) {
      leader = constant;
    } else {
      if (!mayTouch || !engine.attempt(rewrite, constant, [&] {
            if (constant->getBlock() != home)
              dropLocation(constant);
            engine.getRewriter().moveOpBefore(constant, home, home->begin());
            return true;
          }))
        return true;
      if (!leader)
        leader = constant;
    }
  }
  if (mayTouch)
    placed.try_emplace(key, constant);
  return true;
}

} // namespace mlir::ext::detail
