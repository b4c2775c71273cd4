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

static StringAttr getFunctionName(Operation *op) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  if (!function)
    function = op->getParentOfType<FunctionOpInterface>();
  return function ? function.getNameAttr() : nullptr;
}

Origin BufferFlow::findOrigin(Value memref) {
  // Views in unreachable blocks may form a cycle.
  llvm::SmallSetVector<Value, 4> views;
  while (!viewedBuffers.contains(memref) && views.insert(memref))
    if (Value source = getViewedMemRef(memref))
      memref = source;
  memref = viewedBuffers.lookup_or(memref, memref);
  for (Value view : views)
    viewedBuffers[view] = memref;

  Operation *op = memref.getDefiningOp();
  if (isa_and_present<memref::AllocOp, memref::AllocaOp>(op))
    return {Origin::Kind::Allocation, memref};
  if (isa_and_present<memref::GetGlobalOp>(op))
    return {Origin::Kind::Global, memref};
  Block *block = memref.getParentBlock();
  if (!op && block->isEntryBlock() &&
      isa<FunctionOpInterface>(block->getParentOp()))
    return {Origin::Kind::Argument, memref};
  return {Origin::Kind::Unknown, memref};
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
  return getCallers(op).passOverlapping;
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
    return {true, true, true, Exposure::Unknown};
  SmallVector<Value> memrefs =
      llvm::filter_to_vector(call.getArgOperands(), isMemRef);
  OverlapSet passed(*this, user, memrefs);
  Callers result{false, mayRunInParallel(user), false, Exposure::None};
  for (Value memref : memrefs) {
    result.passOverlapping |= passed.overlapsOthers(memref);
    Origin origin = findOrigin(memref);
    result.passGlobal |= mayBeGlobal(origin, user);
    result.exposure = std::max(result.exposure, getExposure(origin, user));
  }
  return result;
}

BufferFlow::BufferFlow(Operation *root) : root(root) {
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
    Callers &all = callers[name];
    if (call.passOverlapping <= all.passOverlapping &&
        call.runInParallel <= all.runInParallel &&
        call.passGlobal <= all.passGlobal && call.exposure <= all.exposure)
      continue;
    all = {all.passOverlapping || call.passOverlapping,
           all.runInParallel || call.runInParallel,
           all.passGlobal || call.passGlobal,
           std::max(all.exposure, call.exposure)};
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
  }
}

const void *OverlapSet::getKey(Origin origin) const {
  return origin.kind == Origin::Kind::Global
             ? getGlobalName(origin.value).getAsOpaquePointer()
             : origin.value.getAsOpaquePointer();
}

bool OverlapSet::overlapsOthers(Value memref) const {
  using Kind = Origin::Kind;
  Origin origin = flow.findOrigin(memref);
  if (numWithKey.lookup(getKey(origin)) > 1)
    return true;
  switch (origin.kind) {
  case Kind::Allocation:
    return count(Kind::Unknown) != 0 &&
           flow.getExposure(origin, op) != Exposure::None;
  case Kind::Argument:
    return count(Kind::Unknown) + count(Kind::Global) != 0 ||
           (argumentsOverlap && count(Kind::Argument) > 1);
  case Kind::Global:
    return count(Kind::Unknown) + count(Kind::Argument) != 0;
  case Kind::Unknown:
    return numWithKey.size() > 1;
  }
  llvm_unreachable("unknown kind of origin");
}

} // namespace mlir::ext::detail
