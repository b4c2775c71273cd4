//===- TextMutations.h - Edits to a program's text --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_FUZZ_INTERNAL_TEXTMUTATIONS_H
#define MLIR_EXT_FUZZ_INTERNAL_TEXTMUTATIONS_H

#include "mlir_ext/Support/Random.h"

#include <string>

namespace mlir::ext::fuzz {

/// Changes a number, a type, a flag or an op's name, in one place or wherever
/// it stands. The second is what keeps the shapes of a program consistent.
std::string mutateText(StringRef text, detail::Random &random);

} // namespace mlir::ext::fuzz

#endif // MLIR_EXT_FUZZ_INTERNAL_TEXTMUTATIONS_H
