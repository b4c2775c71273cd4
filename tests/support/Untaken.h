//===- Untaken.h - Code whose facts must not get out ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TESTS_SUPPORT_UNTAKEN_H
#define MLIR_EXT_TESTS_SUPPORT_UNTAKEN_H

#include "mlir_ext/Support/Random.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::ext::test {
using ext::detail::Random;

/// Makes the body of each function depend on a new argument: it goes into a
/// branch, or its values into arms of a `select`. Then it replaces some
/// operands, so that the body is often undefined or gives poison where the
/// argument is false. What is left of its values meets the function's arguments
/// in a call.
///
/// The result need not verify, as an affine symbol may be none inside a branch.
void makeUntaken(ModuleOp module, Random &random);

} // namespace mlir::ext::test

#endif // MLIR_EXT_TESTS_SUPPORT_UNTAKEN_H
