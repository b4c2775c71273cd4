//===- Counterexample.h - A small input that shows a fault ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_CHECK_COUNTEREXAMPLE_H
#define MLIR_EXT_VALIDATE_CHECK_COUNTEREXAMPLE_H

#include "mlir_ext/Validate/Check/Judge.h"

namespace mlir::ext::detail {

/// A simpler input on which `version` differs too, with that `difference`.
TestCase shrink(const Version &original, const Version &version, TestCase test,
                const CompareOptions &options, Difference &difference);

/// The input and both results.
std::string explain(const Version &original, const Input &input,
                    const Difference &difference);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_CHECK_COUNTEREXAMPLE_H
