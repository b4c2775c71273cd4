//===- Directives.cpp - Corrections for OpenMP and OpenACC ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/internal/Conditions.h"

namespace mlir::ext::detail {

static bool meansMoreThanUpdate(Operation *op) {
  return op->getParentOp()->getName().getStringRef().ends_with(
             ".atomic.capture") ||
         (findAttr(op, "memory_order") &&
          llvm::hasSingleElement(op->getRegion(0).front()) &&
          llvm::is_contained(op->getRegion(0).front().back().getOperands(),
                             op->getRegion(0).getArgument(0)));
}

static bool cannotInlineBody(Operation *op) {
  Region &body = op->getRegion(0);
  bool isOff = hasConstant(op, [](Attribute value, Type) {
    auto flag = dyn_cast<BoolAttr>(value);
    return flag && !flag.getValue();
  });
  auto isUsedInside = [&](Value operand) {
    return !getConstant(operand) &&
           llvm::any_of(operand.getUsers(), [&](Operation *user) {
             return op->isProperAncestor(user);
           });
  };
  return isOff && (!body.hasOneBlock() || body.front().empty() ||
                   !isNamed(&body.front().back(), "acc.terminator") ||
                   llvm::any_of(op->getOperands(), isUsedInside));
}

static bool isAsynchronous(Operation *op) {
  auto hasEntries = [&](StringRef name) {
    auto list = findAttr<ArrayAttr>(op, name);
    return list && !list.empty();
  };
  return hasEntries("asyncOnly") || hasEntries("asyncOperandsDeviceType");
}

Table correctDirectives() {
  return makeCorrections(
      "acc",
      {correct<meansMoreThanUpdate>(
           "atomic-update-in-capture",
           onEach({"acc.atomic.update", "omp.atomic.update"}, Hook::kAll),
           "drops or replaces an update that a capture needs, or that orders "
           "memory",
           "such an update"),
       correct<cannotInlineBody>(
           "host-data-is-inlined-in-part", {{"acc.host_data", Hook::kAll}},
           "inlines only the first block, with the addresses on the device",
           "a region that is turned off, unless it is one block without "
           "those"),
       correct<isAsynchronous>("kernel-environment-loses-async",
                               {{"acc.kernel_environment", Hook::kAll}},
                               "has the host wait in place of a queue",
                               "an op with `async`")});
}

} // namespace mlir::ext::detail
