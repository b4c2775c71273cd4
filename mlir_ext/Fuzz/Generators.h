//===- Generators.h - Random programs for the interpreter -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_FUZZ_GENERATORS_H
#define MLIR_EXT_FUZZ_GENERATORS_H

#include "mlir_ext/Support/Random.h"

#include <string>

namespace mlir::ext::fuzz {
using detail::Random;

struct ProgramOptions {
  /// The program will run under a data layout in which `index` has 32 bits.
  bool hasNarrowIndex = false;
};

/// A function of affine, SCF and GPU loops and guards, with min and max bounds,
/// divisions, negative ranges, carried values and memory accesses.
std::string generateLoopNest(Random &random,
                             const ProgramOptions &options = {});

struct TiledNests {
  std::string text;
  /// The clamps of a tile that may be partial. All others are redundant.
  unsigned numNeededClamps = 0;
};

/// Functions that each tile a range one to three times.
TiledNests generateTiledNests(Random &random, unsigned count);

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
std::string generateScalarCode(Random &random, const ScalarCodeShape &shape);

/// Affine loops and accesses without a division or a huge constant, in which
/// every loop runs.
std::string generateLinearNest(Random &random,
                               const ProgramOptions &options = {});

/// A few ops of one or two dialects that feed each other, as a canonicalization
/// wants them.
std::string generateOpChain(Random &random, const ProgramOptions &options);

/// Every integer op of `arith`, on types from i1 to i64, with poison and with
/// constants near the limits, under guards and in narrow loops.
std::string generateArithmetic(Random &random, const ProgramOptions &options);

/// Dynamically shaped tensors or memrefs that flow through slices, reshapes and
/// control flow into `dim` ops.
std::string generateShapes(Random &random, const ProgramOptions &options);

/// Tiled loops that allocate a buffer of each tile's size.
std::string generateTileBuffers(Random &random, const ProgramOptions &options);

/// Affine accesses to memrefs that may be local, aliased, freed or passed on.
std::string generateMemoryNest(Random &random, const ProgramOptions &options);

/// Loops that run at most once or twice, whose values are affine symbols.
std::string generateShortLoops(Random &random, const ProgramOptions &options);

/// GPU ids and sizes, in a launch or in a kernel, with the bounds they declare.
std::string generateKernel(Random &random, const ProgramOptions &options);

/// Assertions, branches, counters and calls that state facts, with the
/// divisions and `index` ops that those decide.
std::string generateAssumptions(Random &random, const ProgramOptions &options);

/// Loops with clamps, guards, masks and checks that change near their ends.
std::string generateBorders(Random &random, const ProgramOptions &options);

using Generator = std::string (*)(Random &, const ProgramOptions &);

/// The hunt and the property tests draw from these.
ArrayRef<Generator> getGenerators();

/// A program from `generate`, or else from any generator, with the data layout
/// that it was written for. One that follows recipes may not verify.
std::string generateProgram(Random &random, const ProgramOptions &options = {},
                            Generator generate = nullptr);

} // namespace mlir::ext::fuzz

#endif // MLIR_EXT_FUZZ_GENERATORS_H
