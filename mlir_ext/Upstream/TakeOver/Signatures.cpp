//===- Signatures.cpp - The entries, as upstream declares them ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The names in Symbols.h spell the parameters of each entry, but not its
// result. If upstream changes either, this fails to compile, where the
// take-over would link and never be called, or be called wrongly.

#include "mlir_ext/Upstream/TakeOver/Session.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

namespace mlir::ext::detail {

/// Upstream's function for the type that we give an entry. The first parameter
/// of a method is its object.
template <typename Function>
struct Method;
template <typename Result, typename Class, typename... Parameters>
struct Method<Result(Class *, Parameters...)> {
  using Pointer = Result (Class::*)(Parameters...);
};
template <typename Result, typename Class, typename... Parameters>
struct Method<Result(Class &, Parameters...)>
    : Method<Result(Class *, Parameters...)> {};

namespace entry {
// NOLINTBEGIN(bugprone-macro-parentheses)
#define DECLARE(name, member, symbol, Result, parameters, arguments)           \
  using name = Result parameters;
// NOLINTEND(bugprone-macro-parentheses)
MLIR_EXT_ALL_ENTRIES(DECLARE)
} // namespace entry

template <typename Entry>
static constexpr bool isFunction(Entry *) {
  return true;
}
template <typename Entry>
static constexpr bool isMethod(typename Method<Entry>::Pointer) {
  return true;
}

static_assert(
    isFunction<entry::applyToRegion>(&applyPatternsGreedily) &&
    isFunction<entry::applyToOps>(&applyOpPatternsGreedily) &&
    isMethod<entry::runPasses>(&PassManager::run) &&
    isMethod<entry::foldWith>(&Operation::fold) &&
    isMethod<entry::fold>(&Operation::fold) &&
    isFunction<entry::verifyIsolation>(
        &OpTrait::impl::verifyIsIsolatedFromAbove) &&
    isFunction<entry::verifySymbolTable>(&mlir::detail::verifySymbolTable) &&
    isFunction<entry::convertOpPartly>(&applyPartialConversion) &&
    isFunction<entry::convertOpFully>(&applyFullConversion) &&
    isFunction<entry::convertOpsPartly>(&applyPartialConversion) &&
    isFunction<entry::convertOpsFully>(&applyFullConversion) &&
    isFunction<entry::verify>(&mlir::verify) &&
    isFunction<entry::createCSEPass>(&mlir::createCSEPass));

// MLIR 21 takes the slices by value. That is another symbol, which we leave
// alone.
static_assert(
    std::is_same_v<MaybeBool,
                   decltype(ValueBoundsConstraintSet::areEquivalentSlices(
                       nullptr, std::declval<const HyperrectangularSlice &>(),
                       std::declval<const HyperrectangularSlice &>()))>);

} // namespace mlir::ext::detail
