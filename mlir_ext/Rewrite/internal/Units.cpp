//===- Units.cpp - Functions and their references -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/internal/Units.h"

#include "mlir_ext/Rewrite/internal/Walk.h"

namespace mlir::ext::detail {

SmallVector<Operation *> collectUnits(MutableArrayRef<Region> regions) {
  SmallVector<Operation *> units;
  walkOps(regions, [&](Operation *op) {
    if (!isUnit(op))
      return WalkResult::advance();
    units.push_back(op);
    return WalkResult::skip();
  });
  return units;
}

void forEachSymbolUse(Operation *unit,
                      function_ref<void(Operation *, SymbolRefAttr)> callback) {
  // Most ops have one inherent attribute, often the same; its address tells.
  llvm::SmallDenseSet<std::pair<OperationName, uintptr_t>, 32> plain;
  forEachOp(unit, [&](Operation *op) {
    bool isPlain = true;
    auto scan = [&](Attribute attribute) {
      isPlain &=
          !isa_and_present<SymbolRefAttr, ArrayAttr, DictionaryAttr>(attribute);
      if (auto symbol = dyn_cast_if_present<SymbolRefAttr>(attribute))
        callback(op, symbol);
      else if (isa_and_present<ArrayAttr, DictionaryAttr>(attribute))
        attribute.walk<WalkOrder::PreOrder>([&](SymbolRefAttr nested) {
          callback(op, nested);
          return WalkResult::skip();
        });
    };
    for (NamedAttribute attribute : op->getRawDictionaryAttrs())
      scan(attribute.getValue());
    if (op->getPropertiesStorageSize() == 0)
      return;
    if (!op->isRegistered())
      return scan(op->getPropertiesAsAttribute());
    std::pair<OperationName, uintptr_t> key(op->getName(), 0);
    bool hasKey = op->getPropertiesStorageSize() == sizeof(key.second) &&
                  op->getName().getAttributeNames().size() == 1;
    if (hasKey) {
      std::memcpy(&key.second, op->getPropertiesStorage().as<void *>(),
                  sizeof(key.second));
      if (plain.contains(key))
        return;
    }
    for (StringAttr name : op->getName().getAttributeNames())
      // Reading the segment sizes would intern an attribute each time.
      if (!name.getValue().ends_with("SegmentSizes"))
        scan(op->getInherentAttr(name).value_or(Attribute()));
    if (hasKey && isPlain)
      plain.insert(key);
  });
}

SmallVector<SmallVector<unsigned>>
sortIntoWaves(ArrayRef<SmallVector<unsigned>> targets,
              ArrayRef<char> excluded) {
  SmallVector<unsigned> numAwaited(excluded.begin(), excluded.end());
  SmallVector<SmallVector<unsigned>> referrers(targets.size());
  SmallVector<unsigned> wave;
  for (unsigned unit = 0; unit != targets.size(); ++unit) {
    for (unsigned target : targets[unit]) {
      if (target == unit)
        continue;
      referrers[target].push_back(unit);
      ++numAwaited[unit];
    }
    if (numAwaited[unit] == 0)
      wave.push_back(unit);
  }
  SmallVector<SmallVector<unsigned>> waves;
  while (!wave.empty()) {
    waves.push_back(std::exchange(wave, {}));
    for (unsigned unit : waves.back())
      for (unsigned referrer : referrers[unit])
        if (--numAwaited[referrer] == 0)
          wave.push_back(referrer);
    llvm::sort(wave);
  }
  return waves;
}

} // namespace mlir::ext::detail
