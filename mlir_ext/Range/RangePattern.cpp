//===- RangePattern.cpp - A rewrite that asks the prover ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Range/RangePattern.h"

#include "mlir_ext/Support/CallbackKey.h"
#include "mlir_ext/Support/DialectTable.h"

namespace mlir::ext {

using PatternTable = detail::DialectTable<PopulateRangePatternsFn>;

void registerRangePatterns(DialectRegistry &registry, StringRef dialect,
                           PopulateRangePatternsFn populate) {
  PatternTable::add(registry, dialect, detail::getCallbackKey(populate, ""),
                    populate);
}

void populateRegisteredRangePatterns(RewritePatternSet &patterns,
                                     const RangeOptions &options) {
  for (Dialect *dialect : patterns.getContext()->getLoadedDialects())
    for (PopulateRangePatternsFn populate : PatternTable::find(dialect))
      populate(patterns, options);
}

} // namespace mlir::ext
