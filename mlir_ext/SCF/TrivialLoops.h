//===- TrivialLoops.h - Forwards to SCFRangePatterns.h ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SCF_TRIVIALLOOPS_H
#define MLIR_EXT_SCF_TRIVIALLOOPS_H

#include "mlir_ext/SCF/SCFRangePatterns.h"

#endif // MLIR_EXT_SCF_TRIVIALLOOPS_H
