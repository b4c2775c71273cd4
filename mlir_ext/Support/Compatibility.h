//===- Compatibility.h - Differences between MLIR releases ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_COMPATIBILITY_H
#define MLIR_EXT_SUPPORT_COMPATIBILITY_H

#include "llvm/Config/llvm-config.h"

#if LLVM_VERSION_MAJOR < 21
#error "mlir_ext needs MLIR 21 or later"
#endif

#include "mlir/IR/Builders.h"
#include "llvm/ADT/STLExtras.h"

// Users pin commits between releases, so the code here asks what exists and not
// what the version is.

namespace mlir::ext::detail {

template <typename ForOp>
using UnsignedCmpOf = decltype(std::declval<ForOp>().getUnsignedCmp());

/// Whether an scf.for compares its bounds as unsigned, which MLIR 21 cannot.
template <typename ForOp>
bool comparesUnsigned([[maybe_unused]] ForOp loop) {
  if constexpr (llvm::is_detected<UnsignedCmpOf, ForOp>::value)
    return loop.getUnsignedCmp();
  else
    return false;
}

/// One that an op inherits would make an op of the base class.
template <typename OpT, typename... Arguments>
using OwnCreateOf = std::enable_if_t<
    std::is_same_v<OpT, decltype(OpT::create(std::declval<OpBuilder &>(),
                                             std::declval<Location>(),
                                             std::declval<Arguments>()...))>>;

/// For the ops that are not declared in TableGen, which lack `create` in
/// MLIR 21.
template <typename OpT, typename BuilderT, typename... Arguments>
OpT create(BuilderT &builder, Location location, Arguments &&...arguments) {
  if constexpr (llvm::is_detected<OwnCreateOf, OpT, Arguments...>::value)
    return OpT::create(builder, location,
                       std::forward<Arguments>(arguments)...);
  else
    return builder.template create<OpT>(location,
                                        std::forward<Arguments>(arguments)...);
}

template <typename OpT>
using WholeFoldHookOf = decltype(std::declval<OpT &>().getName().foldHook(
    nullptr, ArrayRef<Attribute>(),
    std::declval<SmallVectorImpl<OpFoldResult> &>()));

/// Runs the folder of `op` without its dialect's. Where a folder may replace
/// only some results, `Operation::fold` is the one way to get all or none, so
/// there the dialect's runs too.
template <typename OpT>
LogicalResult runOwnFolder(OpT *op, ArrayRef<Attribute> operands,
                           SmallVectorImpl<OpFoldResult> &results) {
  if constexpr (llvm::is_detected<WholeFoldHookOf, OpT>::value)
    return op->getName().foldHook(op, operands, results);
  else
    return op->fold(operands, results);
}

template <typename Config>
using CSESettingOf =
    decltype(std::declval<Config>().isCSEBetweenIterationsEnabled());

/// Whether a `GreedyRewriteConfig` asks for CSE, which it can after MLIR 22.
template <typename Config>
bool asksForCSE([[maybe_unused]] const Config &config) {
  if constexpr (llvm::is_detected<CSESettingOf, Config>::value)
    return config.isCSEBetweenIterationsEnabled();
  else
    return false;
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_COMPATIBILITY_H
