//===- Coverage.h - Finds changed code that has not run ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_CHECK_COVERAGE_H
#define MLIR_EXT_VALIDATE_CHECK_COVERAGE_H

#include "mlir_ext/Validate/Check/Version.h"

namespace mlir::ext::detail {

/// Knows which branches and loops depend only on constants, and on loops that
/// do. Each run takes those in the same way, so what one has left out is dead.
class ConstantControl {
public:
  /// Whether what `op` tests or compares is the same in each run.
  bool decides(Operation *op);

private:
  enum class Dependence : uint8_t { None, OnLoops, OnInput };

  Dependence classify(Value value, unsigned depth);
  Dependence classify(Operation *op, unsigned depth);

  DenseMap<Value, Dependence> known;
};

/// What the search for inputs has seen of two versions.
struct Evidence {
  /// The runs that were compared.
  Trace compared = {};
  /// The runs of the original that met a limit.
  Trace unfinished = {};
  /// The ops that would have turned on an input beyond the limits.
  DenseSet<Operation *> blocked = DenseSet<Operation *>();
  /// The ops that the search has tried in every way to turn further.
  DenseSet<Operation *> exhausted = DenseSet<Operation *>();
};

/// Says which change in `version` the runs have not put to the test, or gives
/// "".
std::string findCoverageGap(const Version &original, const Version &version,
                            const Evidence &evidence);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_CHECK_COVERAGE_H
