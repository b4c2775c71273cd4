//===- Releases.h - The releases that we have read --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_RELEASES_H
#define MLIR_EXT_SUPPORT_RELEASES_H

#include "llvm/Config/llvm-config.h"

namespace mlir::ext::detail {

/// Major versions of MLIR, both included. A commit before a release has its
/// major version but not yet its code, and is not among them.
struct Releases {
  unsigned first = 22;
  unsigned last = 22;

  constexpr bool includeThisOne() const {
    // The minor version is 0 until the release branches off.
    return LLVM_VERSION_MINOR != 0 && first <= LLVM_VERSION_MAJOR &&
           LLVM_VERSION_MAJOR <= last;
  }
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_RELEASES_H
