//===- DialectTable.cpp - Entries attached to a dialect -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/DialectTable.h"

#include "llvm/ADT/StringMap.h"

#include <mutex>

namespace mlir::ext::detail {

TypeID internKey(StringRef key) {
  static std::mutex mutex;
  static llvm::StringMap<SelfOwningTypeID> keys;
  std::scoped_lock lock(mutex);
  return keys[key];
}

} // namespace mlir::ext::detail
