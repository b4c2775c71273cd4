//===- Compatibility.h - Differences between MLIR releases ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_COMPATIBILITY_H
#define MLIR_EXT_SUPPORT_COMPATIBILITY_H

#include "llvm/Config/llvm-config.h"

#if LLVM_VERSION_MAJOR < 21 || LLVM_VERSION_MAJOR > 22
#error "mlir_ext supports MLIR 21 and 22"
#endif

#include "mlir/IR/Builders.h"

namespace mlir::ext::detail {

/// Whether an scf.for compares its bounds as unsigned, which MLIR 21 cannot.
template <typename ForOp>
bool comparesUnsigned([[maybe_unused]] ForOp loop) {
#if LLVM_VERSION_MAJOR >= 22
  return loop.getUnsignedCmp();
#else
  return false;
#endif
}

/// For the ops that are not declared in TableGen, which lack `create` in
/// MLIR 21.
template <typename OpT, typename... Arguments>
OpT create(OpBuilder &builder, Location location, Arguments &&...arguments) {
#if LLVM_VERSION_MAJOR >= 22
  return OpT::create(builder, location, std::forward<Arguments>(arguments)...);
#else
  return builder.create<OpT>(location, std::forward<Arguments>(arguments)...);
#endif
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_COMPATIBILITY_H
