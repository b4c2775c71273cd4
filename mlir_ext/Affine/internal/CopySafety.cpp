//===- CopySafety.cpp - Which memrefs a nest may copy ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Affine/internal/CopySafety.h"

#include "mlir_ext/Range/internal/LinearForm.h"
#include "mlir_ext/Rewrite/internal/Units.h"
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

/// What `memref` is a view of. Views in unreachable blocks may form a cycle.
static Value getOrigin(Value memref) {
  llvm::SmallDenseSet<Value> seen;
  while (seen.insert(memref).second)
    if (auto view = memref.getDefiningOp<ViewLikeOpInterface>())
      memref = view.getViewSource();
  return memref;
}

/// Visits each user of `origin` or of a view of it, with the view that it uses.
static void forEachUserOfViews(Value origin,
                               function_ref<void(Operation *, Value)> visit) {
  llvm::SmallSetVector<Value, 4> views;
  views.insert(origin);
  for (size_t i = 0; i != views.size(); ++i) {
    Value view = views[i];
    for (Operation *user : view.getUsers()) {
      if (isa<ViewLikeOpInterface>(user))
        views.insert_range(
            llvm::make_filter_range(user->getResults(), isMemRef));
      else
        visit(user, view);
    }
  }
}

template <typename... Effects>
static bool hasEffectOn(Operation *op, Value value) {
  auto effects = dyn_cast<MemoryEffectOpInterface>(op);
  return effects && (effects.getEffectOnValue<Effects>(value) || ...);
}

/// Whether different subscripts provably mean different elements.
static bool isInjective(MemRefType type) {
  if (type.getLayout().isIdentity())
    return true;
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (failed(type.getStridesAndOffset(strides, offset)))
    return false;
  Wide reach = 0;
  for (auto [size, stride] :
       llvm::reverse(llvm::zip_equal(type.getShape(), strides))) {
    if (size == 1)
      continue;
    if (stride <= reach)
      return false;
    reach = ShapedType::isDynamic(size) ? kInfinity
                                        : reach + Wide{size - 1} * stride;
  }
  return true;
}

/// Whether `op` is in a parallel op, or in a function that is a kernel.
static bool isInParallelOp(Operation *op) {
  while ((op = op->getParentOp())) {
    StringRef name = op->getName().getStringRef();
    if (isa<FunctionOpInterface>(op))
      return name != "func.func" || op->hasAttr("gpu.kernel");
    if (!isa<AffineForOp, AffineIfOp>(op) && name != "scf.for" &&
        name != "scf.if" && name != "scf.while")
      return true;
  }
  return false;
}

static Attribute getEnclosingName(Operation *op) {
  auto function = op->getParentOfType<FunctionOpInterface>();
  return function ? function.getNameAttr() : nullptr;
}

bool CopySafety::mayRunInParallel(Operation *op) const {
  return isInParallelOp(op) || parallelFunctions.contains(getEnclosingName(op));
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

bool CopySafety::passesOverlappingMemRefs(ValueRange arguments) {
  SmallVector<Value> memrefs = llvm::filter_to_vector(arguments, isMemRef);
  for (size_t i = 0; i != memrefs.size(); ++i)
    for (size_t j = 0; j != i; ++j)
      if (mayOverlap(memrefs[i], memrefs[j]))
        return true;
  return false;
}

CopySafety::CopySafety(Operation *root) {
  if (!root->hasTrait<OpTrait::SymbolTable>())
    return;
  using Reference = std::pair<Operation *, Attribute>;
  DenseMap<Attribute, SmallVector<Reference>> referencesIn;
  SmallVector<Reference> pending;
  forEachSymbolUse(root, [&](Operation *user, SymbolRefAttr symbol) {
    pending.emplace_back(user, symbol.getLeafReference());
    calledFunctions.insert(symbol.getLeafReference());
    referencesIn[getEnclosingName(user)].push_back(pending.back());
  });
  while (!pending.empty()) {
    auto [user, callee] = pending.pop_back_val();
    // A function whose address is taken may be called in any way.
    auto call = dyn_cast<CallOpInterface>(user);
    bool isNews = (!call || passesOverlappingMemRefs(call.getArgOperands())) &&
                  aliasedFunctions.insert(callee).second;
    isNews |= (!call || mayRunInParallel(user)) &&
              parallelFunctions.insert(callee).second;
    if (isNews)
      llvm::append_range(pending, referencesIn.lookup(callee));
  }
}

const CopySafety::Fate &CopySafety::getFate(Value origin) {
  auto [it, isNew] = fates.try_emplace(origin);
  Fate &fate = it->second;
  if (!isNew)
    return fate;
  // What a caller passes may be a global, or may have escaped.
  Operation *function = getFunctionOf(origin);
  fate.isVisibleToCalls =
      function ? calledFunctions.contains(SymbolTable::getSymbolName(function))
               : !isAllocation(origin);
  forEachUserOfViews(origin, [&](Operation *user, Value view) {
    if (hasEffectOn<MemoryEffects::Free>(user, view))
      fate.frees.push_back(user);
    else if (!isa<memref::DimOp>(user) &&
             !hasEffectOn<MemoryEffects::Read, MemoryEffects::Write>(user,
                                                                     view))
      fate.isVisibleToCalls = true;
  });
  return fate;
}

/// The copies run even if the nest would not have touched the memory.
static bool mayFreeBefore(Operation *free, Value origin, Operation *nest) {
  Block *block = free->getBlock();
  Operation *around = block->findAncestorOpInBlock(*nest);
  return block != origin.getParentBlock() || !around ||
         !around->isBeforeInBlock(free);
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
  Region *scope = getAffineScope(nest);
  forEachOp(nest, [&](Operation *op) {
    hasCalls |= hasHiddenEffects(op);
    for (OpOperand &operand : op->getOpOperands()) {
      Value value = operand.get();
      if (!isMemRef(value) || isa<memref::DimOp>(op))
        continue;
      reached.insert(value);
      bool isAccess =
          isa<AffineLoadOp>(op) ||
          (isa<AffineStoreOp>(op) && operand.getOperandNumber() == 1 &&
           isInjective(cast<MemRefType>(value.getType())));
      if (isAccess && getAffineScope(op) == scope)
        accesses[value].push_back(op);
      else
        usedOtherwise.insert(value);
    }
  });

  SmallVector<CopyCandidate> candidates;
  for (auto &entry : accesses) {
    Value memref = entry.first;
    Value origin = getOrigin(memref);
    const Fate &fate = getFate(origin);
    if (!usedOtherwise.contains(memref) &&
        nest.isDefinedOutsideOfLoop(memref) &&
        !(hasCalls && fate.isVisibleToCalls) &&
        llvm::none_of(fate.frees,
                      [&](Operation *free) {
                        return mayFreeBefore(free, origin, nest);
                      }) &&
        llvm::none_of(reached, [&](Value other) {
          return other != memref && mayOverlap(memref, other);
        }))
      candidates.push_back({memref, std::move(entry.second)});
  }
  return candidates;
}

} // namespace mlir::ext::detail
