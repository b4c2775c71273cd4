//===- Mutate.h - Seeds and their variants ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_FUZZ_MUTATE_H
#define MLIR_EXT_FUZZ_MUTATE_H

#include "mlir_ext/Support/Random.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <string>
#include <vector>

namespace mlir::ext::fuzz {
using detail::Random;

/// Each function of `module` as a program of its own, with the symbols that it
/// uses. An op of a dialect that is not registered becomes a call, so that it
/// can be executed.
std::vector<std::string> extractSeeds(ModuleOp module);

/// A variant of `program` that verifies, or null if none was found.
OwningOpRef<ModuleOp> mutateProgram(StringRef program, Random &random,
                                    MLIRContext &context);

/// Null, without a message, unless `text` verifies.
OwningOpRef<ModuleOp> parseQuietly(StringRef text, MLIRContext &context);

} // namespace mlir::ext::fuzz

#endif // MLIR_EXT_FUZZ_MUTATE_H
