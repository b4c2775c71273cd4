//===- RowCheck.h - Rows against the MLIR at hand ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TOOLS_ROWCHECK_H
#define MLIR_EXT_TOOLS_ROWCHECK_H

#include "mlir_ext/Upstream/Tables.h"

namespace mlir::ext::detail {

/// What the input of a correction shows.
struct RowStatus {
  enum class Kind : uint8_t {
    /// Upstream gets it wrong, and we get it right.
    Needed,
    /// Both get it right.
    NotNeeded,
    /// We get it wrong.
    NotCorrected,
    Unchecked,
  };

  Kind kind;
  /// What went wrong, or why nothing could be told.
  std::string explanation;
  /// If it is needed: such as an input with both results, or the verifier's
  /// words.
  std::string evidence = "";
};

/// The first text that `input` says a right output keeps and `output` lacks.
std::optional<StringRef> findLostText(StringRef input, StringRef output);

class RowChecker {
public:
  /// `registry` has upstream's dialects and their semantics, and none of our
  /// extensions, which would change what upstream does. `ourPass` is the pass
  /// that has to be right.
  explicit RowChecker(const DialectRegistry &registry,
                      StringRef ourPass = "ext-canonicalize{test-convergence}");

  /// The hooks of `row` that this MLIR lacks. Of the patterns of another pass
  /// than `canonicalize`, only the op can be looked for.
  SmallVector<const Hook *> findMissingHooks(const Row &row);

  /// Runs upstream's canonicalizer and ours on `input`, in child processes. For
  /// ops that the validator cannot run, each line `// Keeps: TEXT` in the input
  /// says that a right output has that text.
  RowStatus tryInput(StringRef input) const;

  /// What upstream's canonicalizer leaves, or ours. Empty if it does not end
  /// well.
  std::string getOutput(StringRef input, bool isOurs) const;

private:
  const DialectRegistry &registry;
  std::string ourPass;
  MLIRContext allDialects;
  RewritePatternSet patterns;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_TOOLS_ROWCHECK_H
