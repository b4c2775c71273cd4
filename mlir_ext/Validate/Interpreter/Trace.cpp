//===- Trace.cpp - What runs have come across -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Interpreter/Trace.h"

namespace mlir::ext::detail {

Trace::Trace() = default;

static void add(SiteRecord &record, const ComparedPair &pair, uint8_t classes) {
  auto getGap = [](const ComparedPair &two) {
    return std::max(two.lhs, two.rhs) - std::min(two.lhs, two.rhs);
  };
  if (record.classes == 0 || getGap(pair) < getGap(record.nearest))
    record.nearest = pair;
  record.classes |= classes;
}

void Trace::noteComparison(Operation *op, const ComparedPair &pair) {
  auto difference =
      static_cast<int>(std::clamp<Wide>(pair.lhs - pair.rhs, -2, 2));
  add(sites[{op, pair.slot}], pair, 1 << (difference + 2));
}

bool Trace::merge(const Trace &other) {
  bool isNew = false;
  for (const auto &[block, record] : other.blocks) {
    auto [known, isFirst] = blocks.try_emplace(block);
    isNew |= isFirst || (record.hasRepeated && !known->second.hasRepeated);
    known->second.hasRepeated |= record.hasRepeated;
  }
  for (const auto &[site, record] : other.sites) {
    SiteRecord &known = sites[site];
    isNew |= (record.classes & ~known.classes) != 0;
    add(known, record.nearest, record.classes);
  }
  return isNew;
}

} // namespace mlir::ext::detail
