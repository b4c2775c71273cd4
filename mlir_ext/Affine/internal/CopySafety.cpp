//===- CopySafety.cpp - Which memrefs a nest may copy ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/internal/CopySafety.h"

#include "mlir_ext/Rewrite/internal/Walk.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::ext::detail {
using namespace affine;

static bool isMemRef(Value value) {
  return isa<BaseMemRefType>(value.getType());
}

/// What `memref` is a view of.
static Value getOrigin(Value memref) {
  while (auto view = memref.getDefiningOp<ViewLikeOpInterface>()) {
    if (view.getViewSource() == memref)
      break;
    memref = view.getViewSource();
  }
  return memref;
}

static bool isAllocation(Value origin) {
  return isa_and_present<memref::AllocOp, memref::AllocaOp>(
      origin.getDefiningOp());
}

/// The function that has `origin` as an argument, or null.
static Operation *getFunctionOf(Value origin) {
  auto argument = dyn_cast<BlockArgument>(origin);
  if (!argument || !argument.getOwner()->isEntryBlock())
    return nullptr;
  return dyn_cast<FunctionOpInterface>(argument.getOwner()->getParentOp());
}

bool CopySafety::mayOverlap(Value lhs, Value rhs) {
  lhs = getOrigin(lhs);
  rhs = getOrigin(rhs);
  if (lhs == rhs)
    return true;
  auto lhsGlobal = lhs.getDefiningOp<memref::GetGlobalOp>();
  auto rhsGlobal = rhs.getDefiningOp<memref::GetGlobalOp>();
  Operation *function = getFunctionOf(lhs);
  if ((!isAllocation(lhs) && !lhsGlobal && !function) ||
      (!isAllocation(rhs) && !rhsGlobal && !getFunctionOf(rhs)))
    return true;
  if (isAllocation(lhs) || isAllocation(rhs))
    return false;
  if (lhsGlobal && rhsGlobal)
    return lhsGlobal.getName() == rhsGlobal.getName();
  return lhsGlobal || rhsGlobal ||
         aliasedFunctions.contains(SymbolTable::getSymbolName(function));
}

CopySafety::CopySafety(Operation *root) {
  DenseMap<Attribute, SmallVector<CallOpInterface>> callsIn;
  SmallVector<CallOpInterface> pending;
  forEachOp(root, [&](Operation *op) {
    if (auto call = dyn_cast<CallOpInterface>(op)) {
      pending.push_back(call);
      if (auto caller = op->getParentOfType<FunctionOpInterface>())
        callsIn[caller.getNameAttr()].push_back(call);
    }
  });
  while (!pending.empty()) {
    CallOpInterface call = pending.pop_back_val();
    auto callee = dyn_cast<SymbolRefAttr>(call.getCallableForCallee());
    SmallVector<Value> memrefs =
        llvm::filter_to_vector(call.getArgOperands(), isMemRef);
    bool overlaps = false;
    for (size_t i = 0; i != memrefs.size(); ++i)
      for (size_t j = 0; j != i && !overlaps; ++j)
        overlaps = mayOverlap(memrefs[i], memrefs[j]);
    if (callee && overlaps &&
        aliasedFunctions.insert(callee.getLeafReference()).second)
      llvm::append_range(pending, callsIn.lookup(callee.getLeafReference()));
  }
}

/// Whether code that is not given `origin` may still find it.
bool CopySafety::isVisibleToCalls(Value origin) {
  if (!isAllocation(origin) && !getFunctionOf(origin))
    return true;
  auto [it, isNew] = escapes.try_emplace(origin, false);
  for (SmallVector<Value> views(isNew, origin); !views.empty();) {
    Value view = views.pop_back_val();
    for (Operation *user : view.getUsers()) {
      auto effects = dyn_cast<MemoryEffectOpInterface>(user);
      if (isa<ViewLikeOpInterface>(user))
        llvm::append_range(
            views, llvm::make_filter_range(user->getResults(), isMemRef));
      else if (!isa<memref::DimOp>(user) &&
               !user->hasTrait<OpTrait::ReturnLike>() &&
               !(effects &&
                 (effects.getEffectOnValue<MemoryEffects::Read>(view) ||
                  effects.getEffectOnValue<MemoryEffects::Write>(view) ||
                  effects.getEffectOnValue<MemoryEffects::Free>(view))))
        return it->second = true;
    }
  }
  return it->second;
}

/// Whether `op` may touch memory that is not among its operands.
static bool hasHiddenEffects(Operation *op) {
  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  if (!interface)
    return !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>();
  SmallVector<MemoryEffects::EffectInstance> effects;
  interface.getEffects(effects);
  return llvm::any_of(effects, [](auto &effect) { return !effect.getValue(); });
}

SmallVector<CopyCandidate> CopySafety::findCandidates(AffineForOp nest) {
  llvm::MapVector<Value, SmallVector<Operation *>> accesses;
  llvm::SetVector<Value> reached;
  DenseSet<Value> usedOtherwise;
  bool hasCalls = false;
  forEachOp(nest, [&](Operation *op) {
    hasCalls |= hasHiddenEffects(op);
    for (OpOperand &operand : op->getOpOperands()) {
      Value value = operand.get();
      if (!isMemRef(value) || isa<memref::DimOp>(op))
        continue;
      reached.insert(value);
      if (isa<AffineLoadOp>(op) ||
          (isa<AffineStoreOp>(op) && operand.getOperandNumber() == 1))
        accesses[value].push_back(op);
      else
        usedOtherwise.insert(value);
    }
  });

  SmallVector<CopyCandidate> candidates;
  for (auto &entry : accesses) {
    Value memref = entry.first;
    if (!usedOtherwise.contains(memref) &&
        nest.isDefinedOutsideOfLoop(memref) &&
        !(hasCalls && isVisibleToCalls(getOrigin(memref))) &&
        llvm::none_of(reached, [&](Value other) {
          return other != memref && mayOverlap(memref, other);
        }))
      candidates.push_back({memref, std::move(entry.second)});
  }
  return candidates;
}

} // namespace mlir::ext::detail
