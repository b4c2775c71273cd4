//===- RangePatterns.h - Forwards to the dialects' patterns -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_RANGEPATTERNS_H
#define MLIR_EXT_RANGE_RANGEPATTERNS_H

#include "mlir_ext/Affine/MinMaxPatterns.h"
#include "mlir_ext/Arith/ArithRangePatterns.h"
#include "mlir_ext/Range/Remarks.h"

#endif // MLIR_EXT_RANGE_RANGEPATTERNS_H
