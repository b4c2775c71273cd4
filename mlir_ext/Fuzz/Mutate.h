//===- Mutate.h - Makes variants of a program -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_FUZZ_MUTATE_H
#define MLIR_EXT_FUZZ_MUTATE_H

#include "mlir_ext/Support/Random.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::ext::fuzz {
using detail::Random;

/// Makes one edit to `op`, which is in a `func.func`, or to what feeds it. The
/// result need not verify. Returns `op`, or the op that has taken its place.
Operation *mutateOp(Operation *op, Random &random);

/// A variant of `program` that verifies, or null if none was found.
OwningOpRef<ModuleOp> mutateProgram(StringRef program, Random &random,
                                    MLIRContext &context);

/// Null, without a message, unless `text` verifies.
OwningOpRef<ModuleOp> parseQuietly(StringRef text, MLIRContext &context);

} // namespace mlir::ext::fuzz

#endif // MLIR_EXT_FUZZ_MUTATE_H
