//===- CallbackKey.h - Tells callbacks apart --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_CALLBACKKEY_H
#define MLIR_EXT_SUPPORT_CALLBACKKEY_H

#include "mlir/Support/TypeID.h"
#include "llvm/ADT/StringRef.h"

#include <atomic>
#include <string>
#include <type_traits>

namespace mlir::ext::detail {

/// A key that two callbacks share only if they have the same `name`, or are
/// sure to be the same: one function, or one lambda with the same captures.
template <typename Callback>
std::string getCallbackKey(const Callback &callback, llvm::StringRef name) {
  if (!name.empty())
    return "named " + name.str();
  static std::atomic<uint64_t> numUnequal;
  // The address of that counter stands for the type.
  std::string key = std::to_string(reinterpret_cast<uintptr_t>(&numUnequal));
  key += ' ';
  if constexpr (!std::is_trivially_copyable_v<Callback>)
    key += std::to_string(numUnequal++);
  else if constexpr (!std::is_empty_v<Callback>)
    key.append(reinterpret_cast<const char *>(&callback), sizeof(Callback));
  return key;
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_CALLBACKKEY_H
