//===- Generators.h - Random programs for the interpreter -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TESTS_SUPPORT_GENERATORS_H
#define MLIR_EXT_TESTS_SUPPORT_GENERATORS_H

#include "tests/support/Choices.h"

#include <string>

namespace mlir::ext::test {

/// A function of affine, SCF and GPU loops and guards, with min and max bounds,
/// divisions, negative ranges, carried values and memory accesses.
std::string generateLoopNest(Choices &choices);

struct TiledNests {
  std::string text;
  /// The clamps of a tile that may be partial. All others are redundant.
  unsigned numNeededClamps = 0;
};

/// Functions that each tile a range one to three times.
TiledNests generateTiledNests(Choices &choices, unsigned count);

struct ScalarCodeShape {
  unsigned numFunctions = 2;
  unsigned statementsPerFunction = 30;
  /// The chance, in percent, that a statement is one that simplifies.
  int redundancy = 30;
  /// The same for `scf` regions, and for diamonds of blocks.
  int regions = 15;
  int branches = 10;
};

/// Functions of `arith`, `scf` and `cf` ops on i32.
std::string generateScalarCode(Choices &choices, const ScalarCodeShape &shape);

} // namespace mlir::ext::test

#endif // MLIR_EXT_TESTS_SUPPORT_GENERATORS_H
