//===- RangePattern.h - A rewrite that asks the prover ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_RANGEPATTERN_H
#define MLIR_EXT_RANGE_RANGEPATTERN_H

#include "mlir_ext/Range/RangeProver.h"

#include "mlir/IR/DialectRegistry.h"

namespace mlir::ext {

/// The base of a pattern that needs proofs. It gets the shared prover of its
/// options if they have one, and otherwise a new one for each op.
template <typename OpT>
class RangePattern : public OpRewritePattern<OpT> {
public:
  explicit RangePattern(MLIRContext *context, const RangeOptions &options = {},
                        PatternBenefit benefit = 1)
      : OpRewritePattern<OpT>(context, benefit), options(options) {}

  /// Has the contract of `matchAndRewrite`.
  virtual LogicalResult proveAndRewrite(OpT op, PatternRewriter &rewriter,
                                        RangeProver &prover) const = 0;

  LogicalResult matchAndRewrite(OpT op, PatternRewriter &rewriter) const final {
    if (options.prover)
      return proveAndRewrite(op, rewriter, *options.prover);
    RangeProver prover(options);
    return proveAndRewrite(op, rewriter, prover);
  }

protected:
  const RangeOptions options;
};

/// Adds a range pattern that is the function `rewrite`. `name` has to outlive
/// it.
template <typename OpT>
void addRangePattern(RewritePatternSet &patterns, const RangeOptions &options,
                     StringRef name,
                     LogicalResult (*rewrite)(OpT, PatternRewriter &,
                                              RangeProver &,
                                              const RangeOptions &)) {
  using Function = decltype(rewrite);
  struct Adapter final : RangePattern<OpT> {
    Adapter(MLIRContext *context, const RangeOptions &options, StringRef name,
            Function function)
        : RangePattern<OpT>(context, options), function(function) {
      this->setDebugName(name);
    }
    LogicalResult proveAndRewrite(OpT op, PatternRewriter &rewriter,
                                  RangeProver &prover) const override {
      return function(op, rewriter, prover, this->options);
    }
    Function function;
  };
  patterns.add<Adapter>(patterns.getContext(), options, name, rewrite);
}

/// Adds one pattern for each of `Ops`, with a `Rewrite` that takes them all and
/// needs no options.
template <auto Rewrite, typename... Ops>
void addRangePatterns(RewritePatternSet &patterns, const RangeOptions &options,
                      StringRef name) {
  auto run = [](auto op, PatternRewriter &rewriter, RangeProver &prover,
                const RangeOptions &) { return Rewrite(op, rewriter, prover); };
  (addRangePattern<Ops>(patterns, options, name, run), ...);
}

using PopulateRangePatternsFn = void (*)(RewritePatternSet &,
                                         const RangeOptions &);

/// Has `--ext-range-canonicalize` and `--ext-simplify-loops` run the patterns
/// of `populate` wherever `dialect`, a string that outlives the context, is
/// loaded. To register the same function again has no effect.
void registerRangePatterns(DialectRegistry &registry, StringRef dialect,
                           PopulateRangePatternsFn populate);

/// The same for one subclass of `RangePattern`.
template <typename PatternT, typename DialectT>
void registerRangePattern(DialectRegistry &registry) {
  registerRangePatterns(
      registry, DialectT::getDialectNamespace(),
      [](RewritePatternSet &patterns, const RangeOptions &options) {
        patterns.add<PatternT>(patterns.getContext(), options);
      });
}

/// Adds the patterns that are registered for the loaded dialects.
void populateRegisteredRangePatterns(RewritePatternSet &patterns,
                                     const RangeOptions &options = {});

} // namespace mlir::ext

#endif // MLIR_EXT_RANGE_RANGEPATTERN_H
