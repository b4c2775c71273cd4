//===- Dialect.h - The pixel dialect ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef PIXEL_DIALECT_H
#define PIXEL_DIALECT_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "pixel/Dialect.h.inc"

#define GET_OP_CLASSES
#include "pixel/Ops.h.inc"

#endif // PIXEL_DIALECT_H
