//===- RegionDriver.h - The driver for whole regions ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_REGIONDRIVER_H
#define MLIR_EXT_REWRITE_INTERNAL_REGIONDRIVER_H

#include "mlir_ext/Rewrite/internal/Engine.h"

namespace mlir::ext::detail {

DriverOutcome runOnRegions(Engine &engine, MutableArrayRef<Region> regions);

/// It does not ask whether the op of `region` is isolated from above.
DriverOutcome runOnRegion(Engine &engine, Region &region);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_REGIONDRIVER_H
