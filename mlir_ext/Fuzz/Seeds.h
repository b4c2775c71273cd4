//===- Seeds.h - Small programs to start from -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_FUZZ_SEEDS_H
#define MLIR_EXT_FUZZ_SEEDS_H

#include "mlir/IR/BuiltinOps.h"

#include <string>
#include <vector>

namespace mlir::ext::fuzz {

/// Each function of `module` as a program of its own, with the symbols that it
/// uses. An op of a dialect that is not registered becomes a call, so that it
/// can be executed.
std::vector<std::string> extractSeeds(ModuleOp module);

/// Those of the files in `Seeds`, which fire the rewrites that no generator
/// aims at. `rejected` gets the name of each file of which this MLIR rejects a
/// part.
std::vector<std::string> getOwnSeeds(MLIRContext &context,
                                     SmallVectorImpl<StringRef> &rejected);

} // namespace mlir::ext::fuzz

#endif // MLIR_EXT_FUZZ_SEEDS_H
