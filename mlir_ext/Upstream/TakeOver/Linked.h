//===- Linked.h - Defines the entries in a program --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_TAKEOVER_LINKED_H
#define MLIR_EXT_UPSTREAM_TAKEOVER_LINKED_H

#include "mlir_ext/Upstream/TakeOver/Session.h"

namespace mlir::ext::detail {
Session &getLinkedSession();
} // namespace mlir::ext::detail

// NOLINTBEGIN(bugprone-macro-parentheses)
#define MLIR_EXT_INTERPOSE(name, member, symbol, Result, parameters,           \
                           arguments)                                          \
  [[gnu::weak]] Result name parameters asm(symbol);                            \
  Result name parameters {                                                     \
    using namespace ::mlir::ext::detail;                                       \
    static auto *const upstream = findNext<decltype(name)>(symbol);            \
    return bindUpstream(&Session::member, getLinkedSession(), upstream)        \
        arguments;                                                             \
  }
// NOLINTEND(bugprone-macro-parentheses)

#endif // MLIR_EXT_UPSTREAM_TAKEOVER_LINKED_H
