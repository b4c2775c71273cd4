//===- Judge.h - Holds one run against the original -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_CHECK_JUDGE_H
#define MLIR_EXT_VALIDATE_CHECK_JUDGE_H

#include "mlir_ext/Validate/Check/Refinement.h"
#include "mlir_ext/Validate/Check/Version.h"
#include "mlir_ext/Validate/Compare.h"

#include <map>

namespace mlir::ext::detail {

/// A lowering turns no step into more than so many.
inline constexpr int64_t kLargestExpansion = 500;
/// A rewritten program gets up to this many times the limit of the original.
inline constexpr int64_t kSlowdown = 20;

/// A leak or an alias is a fault only where an earlier version had none, so an
/// input keeps what each version did with its buffers.
class OwnershipHistory {
public:
  /// Records the run of `version`, and compares it with that of the last
  /// version before it.
  std::optional<Difference> add(const Version &version, Ownership ownership);
  /// That of the last version before `pass`, or null.
  const Ownership *findBefore(uint64_t pass) const;
  /// Whether the version of `pass` has run on the input.
  bool has(uint64_t pass) const { return records.count(pass) != 0; }

private:
  struct Record {
    Ownership ownership;
    bool usesTensors;
  };
  std::map<uint64_t, Record> records;
};

/// An input on which the original is defined.
struct TestCase {
  Input input;
  /// The limit under which the original has run.
  int64_t maxSteps = 0;
  /// Of the original. It is kept only if it is small.
  std::optional<Outcome> outcome = std::nullopt;
  Trace trace = {};
  OwnershipHistory history = {};
  /// Some version has needed more steps than the interpreter has.
  bool isTooLong = false;
  /// Those of the original.
  int64_t numSteps = 0;
};

struct Judgement {
  enum class Kind : uint8_t {
    Agrees,
    /// Floats are far apart, though rounding could explain it.
    AgreesLoosely,
    Differs,
    /// The input shows nothing.
    Skipped,
    TooLong,
    Unsupported
  };

  Kind kind = Kind::Agrees;
  /// What differs, or in `what`, why nothing could be compared.
  Difference difference = {};
  int64_t numSteps = 0;
  /// The run of the version has used the input.
  bool usedInput = false;
};

Tolerance getTolerance(const CompareOptions &options);

/// Interprets `version` on the input of `test`. `trace` may be null.
Judgement judge(const Version &original, const Version &version, TestCase &test,
                const CompareOptions &options, Trace *trace);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_CHECK_JUDGE_H
