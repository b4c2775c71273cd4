//===- LocalVerifier.cpp - Ops that need verifying once -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/IR/LocalVerifier.h"

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/DialectTable.h"
#include "mlir_ext/Support/Releases.h"

namespace mlir::ext {
namespace detail {

/// Those whose verifiers we have read.
static constexpr Releases kListedReleases{22, 22};

struct LocalVerifierEntry {
  LocalCondition where;
};

/// An atomic access is held against the data layout. The ordering is an
/// integer, which is 0 for any other.
static bool isNotAtomic(Operation *op) {
  Attribute ordering = findAttr(op, "ordering");
  auto number = dyn_cast_if_present<IntegerAttr>(ordering);
  return !ordering || (number && number.getValue().isZero());
}

/// The common ops of upstream's whose verifiers are local. Many that look like
/// them are not: `affine` bounds and accesses and `scf.parallel` read
/// producers, `memref.alloca` its ancestors, and a convolution stores an
/// attribute.
static std::optional<LocalCondition> findUpstreamsOwn(OperationName name) {
  static constexpr StringLiteral kLocal[] = {
      "affine.max",
      "affine.min",
      "affine.yield",
      "builtin.unrealized_conversion_cast",
      "cf.assert",
      "cf.br",
      "cf.cond_br",
      "func.call",
      "func.return",
      "linalg.fill",
      "linalg.generic",
      "linalg.yield",
      "llvm.add",
      "llvm.alloca",
      "llvm.and",
      "llvm.ashr",
      "llvm.br",
      "llvm.call",
      "llvm.cond_br",
      "llvm.extractvalue",
      "llvm.fadd",
      "llvm.fcmp",
      "llvm.fdiv",
      "llvm.fmul",
      "llvm.fneg",
      "llvm.fsub",
      "llvm.getelementptr",
      "llvm.icmp",
      "llvm.insertvalue",
      "llvm.intr.smax",
      "llvm.intr.smin",
      "llvm.inttoptr",
      "llvm.lshr",
      "llvm.mlir.addressof",
      "llvm.mlir.constant",
      "llvm.mlir.poison",
      "llvm.mlir.undef",
      "llvm.mlir.zero",
      "llvm.mul",
      "llvm.or",
      "llvm.ptrtoint",
      "llvm.sdiv",
      "llvm.select",
      "llvm.sext",
      "llvm.shl",
      "llvm.srem",
      "llvm.sub",
      "llvm.trunc",
      "llvm.udiv",
      "llvm.urem",
      "llvm.xor",
      "llvm.zext",
      "memref.alloc",
      "memref.cast",
      "memref.collapse_shape",
      "memref.copy",
      "memref.dealloc",
      "memref.dim",
      "memref.expand_shape",
      "memref.extract_strided_metadata",
      "memref.get_global",
      "memref.global",
      "memref.load",
      "memref.reinterpret_cast",
      "memref.store",
      "memref.subview",
      "scf.for",
      "scf.if",
      "scf.yield",
      "tensor.cast",
      "tensor.collapse_shape",
      "tensor.dim",
      "tensor.empty",
      "tensor.expand_shape",
      "tensor.extract",
      "tensor.extract_slice",
      "tensor.insert",
      "tensor.insert_slice"};
  if (!kListedReleases.includeThisOne())
    return std::nullopt;
  if (llvm::is_contained({"llvm.load", "llvm.store"}, name.getStringRef()))
    return isNotAtomic;
  if (name.getStringRef() == "affine.for")
    return [](Operation *op) { return op->getNumOperands() == 0; };
  if (llvm::is_contained({"arith", "index", "math"},
                         name.getDialectNamespace()) ||
      llvm::is_contained(kLocal, name.getStringRef()))
    return nullptr;
  return std::nullopt;
}

bool isSoughtByFunction(OperationName name) {
  return llvm::is_contained({"llvm.blocktag", "llvm.landingpad", "llvm.resume"},
                            name.getStringRef());
}

bool isLocalFunction(Operation *op) {
  // A comdat is looked up, and dialects verify the attributes of arguments.
  return kListedReleases.includeThisOne() && op->isRegistered() &&
         op->getName().getStringRef() == "llvm.func" &&
         op->getRawDictionaryAttrs().empty() && !findAttr(op, "comdat") &&
         !findAttr(op, "arg_attrs") && !findAttr(op, "res_attrs");
}

std::optional<LocalCondition> findLocalVerifier(OperationName name) {
  using Table = DialectTable<LocalVerifierEntry>;
  if (!name.isRegistered())
    return std::nullopt;
  for (ArrayRef<LocalVerifierEntry> entries :
       {Table::find(name), Table::find(name.getDialect())})
    if (!entries.empty())
      return entries.front().where;
  return findUpstreamsOwn(name);
}

} // namespace detail

void addLocalVerifier(DialectRegistry &registry, StringRef opName,
                      LocalCondition where) {
  detail::DialectTable<detail::LocalVerifierEntry>::add(registry, opName, "",
                                                        {where});
}

} // namespace mlir::ext
