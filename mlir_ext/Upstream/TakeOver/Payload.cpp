//===- Payload.cpp - What the preload loads -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The part of libMlirExtTakeOver.so that needs MLIR. Preload.cpp has the rest.

#include "mlir_ext/Upstream/TakeOver/Session.h"

#include "mlir/IR/BuiltinOps.h"

using namespace mlir;
using namespace mlir::ext::detail;

static Session &getSession() {
  static Session session(*findPreloadedCounters());
  return session;
}

// As Preload.cpp passes them on.
template <typename T>
static constexpr bool isPlain(size_t maxSize) {
  return std::is_trivially_copyable_v<T> && sizeof(T) <= maxSize;
}
static_assert(isPlain<GreedyRewriteConfig>(16 * sizeof(void *)) &&
                  isPlain<ConversionConfig>(16 * sizeof(void *)) &&
                  isPlain<MaybeBool>(2),
              "this MLIR passes these in another way");

extern "C" {

/// The ID of a trait comes from its name, which GCC and Clang spell
/// differently. Outside the global scope, the dynamic linker does not hide
/// that, and a terminator would look like a dead op.
bool mlirExtKnowsTraits() {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  OperationName module(ModuleOp::getOperationName(), &context);
  return module.hasTrait<OpTrait::IsIsolatedFromAbove>() &&
         module.hasTrait<OpTrait::HasOnlyGraphRegion>() &&
         module.hasTrait<OpTrait::NoRegionArguments>() &&
         module.hasTrait<OpTrait::SymbolTable>();
}

} // extern "C"

// For a library that is loaded locally, the next definition is in what it
// depends on, and so it is upstream's.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE_DRIVER(name, member, symbol, Result, parameters, arguments)     \
  Result name parameters asm("mlirExt_" #name);                                \
  Result name parameters { return getSession().member arguments; }
#define DEFINE(name, member, symbol, Result, parameters, arguments)            \
  Result name parameters asm("mlirExt_" #name);                                \
  Result name parameters {                                                     \
    static auto *const upstream = findNext<decltype(name)>(symbol);            \
    return bindUpstream(&Session::member, getSession(), upstream) arguments;   \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace mlir::ext::payload {
MLIR_EXT_DRIVER_ENTRIES(DEFINE_DRIVER)
MLIR_EXT_WRAPPED_ENTRIES(DEFINE)
MLIR_EXT_LONE_ENTRIES(DEFINE)
} // namespace mlir::ext::payload
