//===- LoopIndependentBound.h - Forwards to the SCF package -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_LINALG_LOOPINDEPENDENTBOUND_H
#define MLIR_EXT_LINALG_LOOPINDEPENDENTBOUND_H

#include "mlir_ext/SCF/LoopIndependentBound.h"

#endif // MLIR_EXT_LINALG_LOOPINDEPENDENTBOUND_H
