//===- Dialect.cpp - The pixel dialect ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "pixel/Dialect.h"

#include "mlir/IR/Builders.h"

#include "pixel/Dialect.cpp.inc"

#define GET_OP_CLASSES
#include "pixel/Ops.cpp.inc"

void pixel::PixelDialect::initialize() {
  addOperations<LinearizeOp, SaturateOp>();
}
