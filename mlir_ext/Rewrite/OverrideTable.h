//===- OverrideTable.h - The overrides of each op ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_OVERRIDETABLE_H
#define MLIR_EXT_REWRITE_OVERRIDETABLE_H

#include "mlir_ext/Rewrite/Precondition.h"
#include "mlir_ext/Rewrite/RewriteOverride.h"
#include "mlir_ext/Support/SymbolCache.h"
#include "mlir_ext/Support/WatchedOps.h"

namespace mlir::ext::detail {

/// Has the result of a pattern in less time. It returns nothing for an op
/// that it leaves to the pattern.
using PatternShortcut = std::function<std::optional<LogicalResult>(
    const RewritePattern &, Operation *, PatternRewriter &)>;

/// An override of our own, for an op of upstream's.
class BuiltinOverride : public OpRewriteOverride {
public:
  /// What `pattern` needs, or the folder if that is null.
  virtual SmallVector<Precondition, 2>
  getPreconditions(const Pattern * /*pattern*/) {
    return {};
  }

  /// A guard that runs the pattern itself, and so comes after all the others.
  virtual Guard getDryRun(const Pattern & /*pattern*/) { return nullptr; }

  virtual PatternShortcut getShortcut(const Pattern & /*pattern*/) {
    return nullptr;
  }

  /// Whether `pattern` is one of upstream's that we have read.
  virtual bool knows(const Pattern & /*pattern*/) { return false; }

  /// A pattern that makes an invalid op valid again, and where to try it.
  struct Repair {
    std::unique_ptr<RewritePattern> pattern;
    Guard guard;
  };
  virtual Repair createRepair(OperationName /*name*/) { return {}; }

  /// Adds patterns of ours for the ops that the guards keep others off.
  virtual void addFallbackPatterns(RewritePatternSet & /*patterns*/) {}
};

struct OverrideOptions {
  /// As in `DriverConfig`.
  bool corrections = true;
  bool accelerators = true;
  /// As in `DriverRules`.
  bool improves = true;
  /// Off, upstream's own code runs, to show that it has the same result.
  bool takesShortcuts = true;
  /// The driver keeps these valid.
  SymbolCache *symbols = nullptr;
  WatchedOps *watched = nullptr;
};

/// May return null.
using BuiltinOverrideFactory = std::function<std::unique_ptr<BuiltinOverride>(
    OperationName, OverrideOptions)>;

/// As `addRewriteOverride`, for one of our own. It comes after all of the
/// user's, whenever those are added, so that it stands between them and
/// upstream's folder. `opName` may be the name of a whole dialect.
void addBuiltinOverride(DialectRegistry &registry, StringRef opName,
                        StringRef name, BuiltinOverrideFactory create);

/// New instances of the overrides of one op, in the order in which they fold.
struct Overrides {
  SmallVector<std::unique_ptr<OpRewriteOverride>, 1> all;
  /// The last of `all`.
  SmallVector<BuiltinOverride *, 1> builtin;
};

/// `ours` take the place of the builtin overrides in the context, if there are
/// any.
Overrides createOverrides(OperationName name, OverrideOptions options,
                          ArrayRef<BuiltinOverrideFactory> ours);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_OVERRIDETABLE_H
