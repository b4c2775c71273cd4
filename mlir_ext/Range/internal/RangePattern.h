//===- RangePattern.h - A rewrite that asks the prover ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_RANGE_INTERNAL_RANGEPATTERN_H
#define MLIR_EXT_RANGE_INTERNAL_RANGEPATTERN_H

#include "mlir_ext/Range/internal/Prover.h"

namespace mlir::ext::detail {

template <typename OpT>
class RangePattern final : public OpRewritePattern<OpT> {
public:
  using Rewrite = LogicalResult (*)(OpT, RewriterBase &, Prover &,
                                    const RangeOptions &);

  RangePattern(MLIRContext *context, const RangeOptions &options,
               StringRef name, Rewrite rewrite)
      : OpRewritePattern<OpT>(context), options(options), rewrite(rewrite) {
    this->setDebugName(name);
  }

  LogicalResult matchAndRewrite(OpT op,
                                PatternRewriter &rewriter) const override {
    if (options.prover)
      return rewrite(op, rewriter, Prover::of(*options.prover), options);
    Prover prover(options);
    return rewrite(op, rewriter, prover, options);
  }

private:
  RangeOptions options;
  Rewrite rewrite;
};

template <typename OpT>
void addRangePattern(RewritePatternSet &patterns, const RangeOptions &options,
                     StringRef name,
                     typename RangePattern<OpT>::Rewrite rewrite) {
  patterns.add<RangePattern<OpT>>(patterns.getContext(), options, name,
                                  rewrite);
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_RANGE_INTERNAL_RANGEPATTERN_H
