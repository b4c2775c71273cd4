//===- BufferFlow.cpp - Where buffers come from and go to -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/MemRef/BufferFlow.h"

#include "mlir_ext/MemRef/KnownOps.h"
#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/SymbolGraph.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::ext::detail {

/// A buffer that is passed down through more calls than this is lost sight of.
static constexpr unsigned kMaxCallDepth = 32;

static StringAttr getGlobalName(Value global) {
  return global.getDefiningOp<memref::GetGlobalOp>().getNameAttr().getAttr();
}

static FunctionOpInterface getFunction(Operation *op) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  return function ? function : op->getParentOfType<FunctionOpInterface>();
}

static StringAttr getFunctionName(Operation *op) {
  FunctionOpInterface function = getFunction(op);
  return function ? function.getNameAttr() : nullptr;
}

/// Whether `origin` is an argument that is not `llvm.noalias`.
static bool isPlainArgument(Origin origin) {
  if (origin.kind != Origin::Kind::Argument)
    return false;
  auto argument = cast<BlockArgument>(origin.value);
  FunctionOpInterface function =
      getFunction(argument.getOwner()->getParentOp());
  return argument.getArgNumber() >= function.getNumArguments() ||
         !function.getArgAttr(argument.getArgNumber(), "llvm.noalias");
}

/// Whether each element of the view is one of its source.
static bool staysInSource(Value view) {
  return isa<memref::AssumeAlignmentOp, memref::CastOp, memref::CollapseShapeOp,
             memref::ExpandShapeOp, memref::MemorySpaceCastOp,
             memref::SubViewOp, memref::TransposeOp>(view.getDefiningOp());
}

Origin BufferFlow::findOrigin(Value memref) {
  // Views in unreachable blocks may form a cycle.
  llvm::SmallSetVector<Value, 4> views;
  while (!viewedBuffers.contains(memref) && views.insert(memref))
    if (Value source = getViewedMemRef(memref))
      memref = source;
  auto [buffer, isReinterpreted] =
      viewedBuffers.lookup_or(memref, std::pair(memref, false));
  for (Value view : llvm::reverse(views)) {
    isReinterpreted |= view != buffer && !staysInSource(view);
    viewedBuffers[view] = {buffer, isReinterpreted};
  }

  Operation *op = buffer.getDefiningOp();
  Block *block = buffer.getParentBlock();
  Origin::Kind kind = Origin::Kind::Unknown;
  if (isa_and_present<memref::AllocOp, memref::AllocaOp>(op))
    kind = Origin::Kind::Allocation;
  else if (isa_and_present<memref::GetGlobalOp>(op))
    kind = Origin::Kind::Global;
  else if (!op && block->isEntryBlock() &&
           isa<FunctionOpInterface>(block->getParentOp()))
    kind = Origin::Kind::Argument;
  return {kind, buffer, isReinterpreted};
}

bool BufferFlow::Callers::merge(const Callers &other) {
  bool changed = other.exposure > exposure;
  exposure = std::max(exposure, other.exposure);
  for (bool Callers::*flag :
       {&Callers::passOverlapping, &Callers::runInParallel,
        &Callers::passGlobal, &Callers::passPartial, &Callers::passShared}) {
    changed |= other.*flag && !(this->*flag);
    this->*flag |= other.*flag;
  }
  return changed;
}

bool BufferFlow::hasUnseenCallers(Operation *op) const {
  FunctionOpInterface function = getFunction(op);
  return !assumesNoAlias &&
         (!root->hasTrait<OpTrait::SymbolTable>() ||
          !isa_and_present<func::FuncOp>(function.getOperation()) ||
          !function.isPrivate() || findAttr(function, "gpu.kernel") ||
          findAttr(function, "llvm.emit_c_interface"));
}

bool BufferFlow::mayBeKnownOutside(Origin origin, Operation *op) const {
  return isPlainArgument(origin) && hasUnseenCallers(op);
}

bool BufferFlow::mayLackElements(Origin origin, Operation *op) const {
  return origin.isReinterpreted || origin.kind == Origin::Kind::Unknown ||
         (origin.kind == Origin::Kind::Argument &&
          getCallers(op).passPartial) ||
         mayBeKnownOutside(origin, op);
}

bool BufferFlow::mayBeShared(Origin origin, Operation *op) {
  return !assumesNoAlias &&
         (origin.kind == Origin::Kind::Global ||
          getExposure(origin, op) != Exposure::None ||
          (origin.kind == Origin::Kind::Argument &&
           (hasUnseenCallers(op) || getCallers(op).passShared)));
}

BufferFlow::Callers BufferFlow::getCallers(Operation *op) const {
  return callers.lookup(getFunctionName(op));
}

bool BufferFlow::hasCallers(Origin argument) const {
  return callers.contains(
      getFunctionName(argument.value.getParentBlock()->getParentOp()));
}

bool BufferFlow::mayBeGlobal(Origin origin, Operation *op) const {
  return origin.kind == Origin::Kind::Argument
             ? getCallers(op).passGlobal
             : origin.kind != Origin::Kind::Allocation;
}

bool BufferFlow::mayGetOverlappingArguments(Operation *op) const {
  return getCallers(op).passOverlapping || hasUnseenCallers(op);
}

bool BufferFlow::mayRunInParallel(Operation *op) const {
  Operation *holder = op->getParentOp();
  while (holder && isSequentialControlFlow(holder))
    holder = holder->getParentOp();
  return !isa_and_present<func::FuncOp>(holder) ||
         findAttr(holder, "gpu.kernel") || getCallers(holder).runInParallel;
}

BufferFlow::Callers BufferFlow::describeCall(Operation *user) {
  // A function whose address is taken may be called in any way.
  auto call = dyn_cast<CallOpInterface>(user);
  if (!call)
    return {true, true, true, true, true, Exposure::Unknown};
  SmallVector<Value> memrefs =
      llvm::filter_to_vector(call.getArgOperands(), isMemRef);
  OverlapSet passed(*this, user, memrefs);
  Callers result;
  result.runInParallel = mayRunInParallel(user);
  for (Value memref : memrefs) {
    result.passOverlapping |= passed.overlaps(memref, /*isMember=*/true);
    Origin origin = findOrigin(memref);
    result.passGlobal |= mayBeGlobal(origin, user);
    result.passPartial |= mayLackElements(origin, user);
    result.passShared |= mayBeShared(origin, user);
    result.exposure = std::max(result.exposure, getExposure(origin, user));
  }
  return result;
}

BufferFlow::BufferFlow(Operation *root, bool assumesNoAlias)
    : root(root), assumesNoAlias(assumesNoAlias) {
  if (!root->hasTrait<OpTrait::SymbolTable>())
    return;
  using Reference = std::pair<Operation *, StringAttr>;
  DenseMap<StringAttr, SmallVector<Reference>> referencesIn;
  SmallVector<Reference> pending;
  SymbolScanner().forEachUse(root, [&](Operation *user, SymbolRefAttr symbol) {
    pending.emplace_back(user, symbol.getLeafReference());
    referencesIn[getFunctionName(user)].push_back(pending.back());
  });
  // What holds of a function's callers passes on to its callees.
  while (!pending.empty()) {
    auto [user, name] = pending.pop_back_val();
    Callers call = describeCall(user);
    if (callers[name].merge(call))
      llvm::append_range(pending, referencesIn.lookup(name));
  }
}

/// Null outside the root, where another thread may be at work.
Operation *BufferFlow::findCallee(Operation *call) {
  return root->hasTrait<OpTrait::SymbolTable>()
             ? symbolTables.lookupNearestSymbolFrom(
                   call, cast<func::CallOp>(call).getCalleeAttr())
             : nullptr;
}

bool BufferFlow::callsExternalFunction(Operation *call) {
  auto callee = dyn_cast_if_present<func::FuncOp>(findCallee(call));
  return callee && callee.isExternal();
}

Exposure BufferFlow::getExposureByCall(OpOperand &argument) {
  auto callee =
      dyn_cast_if_present<func::FuncOp>(findCallee(argument.getOwner()));
  if (!callee || callee.isExternal())
    return Exposure::Kept;
  if (callDepth == kMaxCallDepth)
    return Exposure::Unknown;
  llvm::SaveAndRestore nested(callDepth, callDepth + 1);
  Exposure worst = Exposure::None;
  for (Escape escape :
       getEscapes(callee.getArgument(argument.getOperandNumber())))
    worst = std::max(worst, escape.exposure);
  return worst;
}

/// A later escape of the same kind tells `getExposure` nothing new.
void BufferFlow::keepEarliest(SmallVectorImpl<Escape> &all, Block *block) {
  auto getKind = [&](Escape escape) {
    return std::tuple(escape.exposure, isa<func::ReturnOp>(escape.op),
                      escape.op->getBlock() == block);
  };
  SmallVector<Escape> kept;
  for (Escape escape : all) {
    Escape *rival = llvm::find_if(
        kept, [&](Escape other) { return getKind(other) == getKind(escape); });
    if (rival == kept.end()) {
      kept.push_back(escape);
      continue;
    }
    Operation *own = block->findAncestorOpInBlock(*escape.op);
    Operation *other = block->findAncestorOpInBlock(*rival->op);
    if (own && (!other || own->isBeforeInBlock(other)))
      *rival = escape;
  }
  all.assign(kept);
}

ArrayRef<BufferFlow::Escape> BufferFlow::getEscapes(Value origin) {
  // A recursive call meets this placeholder.
  auto [it, isNew] = escapes.try_emplace(origin);
  if (!isNew)
    return it->second;
  it->second.push_back({nullptr, Exposure::Unknown});

  SmallVector<Escape, 1> found;
  llvm::SmallSetVector<Value, 4> views;
  views.insert(origin);
  for (size_t i = 0; i != views.size(); ++i) {
    Value view = views[i];
    for (OpOperand &use : view.getUses()) {
      Operation *user = use.getOwner();
      Exposure exposure = Exposure::Unknown;
      bool isView = user->getNumResults() != 0 &&
                    getViewedMemRef(user->getResult(0)) == view;
      if (isView)
        views.insert(user->getResult(0));
      if (!runsSynchronouslyIn(user, view.getParentRegion()))
        exposure = Exposure::Unknown;
      else if (isView || isPlainUse(use))
        exposure = Exposure::None;
      else if (isa<memref::DeallocOp>(user))
        exposure = Exposure::Kept;
      else if (isa<func::CallOp>(user))
        exposure = getExposureByCall(use);
      if (exposure != Exposure::None)
        found.push_back({user, exposure});
    }
  }
  keepEarliest(found, origin.getParentBlock());
  return escapes[origin] = std::move(found);
}

static bool mayBeInTask(Operation *op) {
  auto function = op->getParentOfType<func::FuncOp>();
  return !function || !runsSynchronouslyIn(op, &function.getBody());
}

/// A global outlives every function, so each escape counts, wherever it is.
Exposure BufferFlow::getExposureOfGlobal(Value global) {
  if (!globalExposures) {
    globalExposures.emplace();
    forEachOp(root, [&](Operation *op) {
      // A task needs no operand to reach a global, and neither does its callee.
      if (isa<CallOpInterface>(op) && mayBeInTask(op))
        (*globalExposures)[nullptr] = Exposure::Unknown;
      if (!isa<memref::GetGlobalOp>(op))
        return;
      Exposure &worst = (*globalExposures)[getGlobalName(op->getResult(0))];
      if (mayBeInTask(op))
        worst = Exposure::Unknown;
      for (Escape escape : getEscapes(op->getResult(0)))
        worst = std::max(worst, escape.exposure);
    });
  }
  return std::max(globalExposures->lookup(nullptr),
                  globalExposures->lookup(getGlobalName(global)));
}

Exposure BufferFlow::getExposure(Origin origin, Operation *op) {
  if (origin.kind == Origin::Kind::Unknown)
    return Exposure::Unknown;
  if (origin.kind == Origin::Kind::Global)
    return getExposureOfGlobal(origin.value);
  Exposure worst = origin.kind == Origin::Kind::Argument
                       ? getCallers(op).exposure
                       : Exposure::None;
  // Each run of its block has a buffer of its own, so what comes later in that
  // block, or in another, cannot have happened to this one.
  Block *block = origin.value.getParentBlock();
  Operation *around = block->findAncestorOpInBlock(*op);
  for (auto [escape, exposure] : getEscapes(origin.value)) {
    Operation *aroundEscape = block->findAncestorOpInBlock(*escape);
    bool comesLater =
        isa<func::ReturnOp>(escape) || (escape == op && op == around) ||
        (around && (!aroundEscape || around->isBeforeInBlock(aroundEscape)));
    if (!comesLater)
      worst = std::max(worst, exposure);
  }
  return worst;
}

OverlapSet::OverlapSet(BufferFlow &flow, Operation *op, ArrayRef<Value> memrefs)
    : flow(flow), op(op),
      argumentsOverlap(flow.mayGetOverlappingArguments(op)) {
  for (Value memref : memrefs) {
    Origin origin = flow.findOrigin(memref);
    ++numWithKey[getKey(origin)];
    ++numOfKind[static_cast<size_t>(origin.kind)];
    numPlainArguments += isPlainArgument(origin);
  }
}

const void *OverlapSet::getKey(Origin origin) const {
  return origin.kind == Origin::Kind::Global
             ? getGlobalName(origin.value).getAsOpaquePointer()
             : origin.value.getAsOpaquePointer();
}

bool OverlapSet::overlaps(Value memref, bool isMember) const {
  using Kind = Origin::Kind;
  Origin origin = flow.findOrigin(memref);
  unsigned own = isMember;
  if (numWithKey.lookup(getKey(origin)) > own)
    return true;
  switch (origin.kind) {
  case Kind::Allocation:
    return count(Kind::Unknown) != 0 &&
           flow.getExposure(origin, op) != Exposure::None;
  case Kind::Argument:
    return count(Kind::Unknown) != 0 ||
           (isPlainArgument(origin) &&
            (count(Kind::Global) != 0 ||
             (argumentsOverlap && numPlainArguments > own)));
  case Kind::Global:
    return count(Kind::Unknown) + numPlainArguments != 0;
  case Kind::Unknown:
    return numWithKey.size() > own;
  }
  llvm_unreachable("unknown kind of origin");
}

} // namespace mlir::ext::detail
