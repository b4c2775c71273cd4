//===- print-fingerprint.cpp - Names the build of MLIR --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/TakeOver/LoadedObject.h"

#include "mlir/IR/MLIRContext.h"

#include <cinttypes>
#include <cstdio>

int main() {
  // The table of a dialect's virtual functions is in the library that made it.
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  const void *table =
      *reinterpret_cast<void **>(context.getLoadedDialect("builtin"));
  auto library = mlir::ext::detail::LoadedObject::holding(table);
  return !library ||
         std::printf("0x%" PRIx64 "U\n", library->getFingerprint()) < 0;
}
