//===- CallerFacts.cpp - What all callers pass to a function --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Func/CallerFacts.h"

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/Effects.h"
#include "mlir_ext/Support/SymbolGraph.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/MapVector.h"

#include <numeric>

namespace mlir::ext::detail {
using func::FuncOp;

/// For each function, all of its calls.
using Calls = llvm::MapVector<Operation *, SmallVector<Operation *, 2>>;

/// A kernel or a function with a C interface is called from outside the IR.
static bool hasOnlyVisibleCallers(FuncOp function) {
  return function.isPrivate() && !function.isExternal() &&
         function.getNumArguments() != 0 && !findAttr(function, "gpu.kernel") &&
         !findAttr(function, "llvm.emit_c_interface");
}

static void collectCalls(Operation *table, Calls &calls) {
  llvm::MapVector<StringAttr, Operation *> candidates;
  for (FuncOp function : table->getRegion(0).getOps<FuncOp>())
    if (hasOnlyVisibleCallers(function))
      candidates[function.getSymNameAttr()] = function;
  if (candidates.empty())
    return;
  std::optional<SymbolTable::UseRange> inside =
      SymbolTable::getSymbolUses(&table->getRegion(0));
  if (!inside)
    return;
  DenseSet<StringAttr> escaped;
  getAllAttrs(table).walk(
      [&](SymbolRefAttr symbol) { escaped.insert(symbol.getRootReference()); });
  SymbolScanner scanner;
  forEachOp(table, [&](Operation *op) {
    scanner.forEachUseInTypes(op, [&](Operation *, SymbolRefAttr symbol) {
      escaped.insert(symbol.getLeafReference());
    });
  });
  DenseMap<StringAttr, SmallVector<Operation *, 2>> found;
  for (const SymbolTable::SymbolUse &use : *inside) {
    StringAttr name = use.getSymbolRef().getRootReference();
    auto call = dyn_cast<func::CallOp>(use.getUser());
    if (call && call.getCalleeAttr() == use.getSymbolRef())
      found[name].push_back(call);
    else
      escaped.insert(name);
  }
  for (auto [name, function] : candidates)
    if (found.contains(name) && !escaped.contains(name))
      calls[function] = std::move(found[name]);
}

/// Callers come first, so that facts flow down a chain. Those in or below a
/// cycle come last.
static SmallVector<Operation *> sortByCalls(const Calls &calls) {
  DenseMap<Operation *, unsigned> numWaiting;
  DenseMap<Operation *, SmallVector<Operation *, 2>> callees;
  SmallVector<Operation *> order;
  for (const auto &[function, itsCalls] : calls) {
    for (Operation *call : itsCalls)
      if (Operation *caller = call->getParentOfType<FuncOp>();
          calls.contains(caller)) {
        ++numWaiting[function];
        callees[caller].push_back(function);
      }
    if (numWaiting.lookup(function) == 0)
      order.push_back(function);
  }
  for (size_t i = 0; i != order.size(); ++i)
    for (Operation *callee : callees.lookup(order[i]))
      if (--numWaiting[callee] == 0)
        order.push_back(callee);
  for (Operation *function : llvm::make_first_range(calls))
    if (numWaiting.lookup(function) != 0)
      order.push_back(function);
  return order;
}

CallerFacts::Key CallerFacts::getKey(BlockArgument argument,
                                     std::optional<int64_t> dimension) {
  auto function = cast<FunctionOpInterface>(argument.getOwner()->getParentOp());
  return {function, function.getFunctionType().getAsOpaquePointer(),
          argument.getArgNumber(), dimension};
}

void CallerFacts::summarize(RangeProver &prover, BlockArgument argument,
                            std::optional<int64_t> dimension,
                            ArrayRef<Operation *> calls) {
  Summary all{{INT64_MAX, INT64_MIN}, 0};
  auto &[lower, upper] = all.range;
  for (Operation *call : calls) {
    Value operand = call->getOperand(argument.getArgNumber());
    Quantity passed =
        dimension ? prover.getSize(operand, *dimension) : prover.get(operand);
    // Once the callee is inlined, its ops may be hoisted out of these loops.
    Operation *at = call;
    for (auto loop = call->getParentOfType<LoopLikeOpInterface>();
         loop && isInvariant(operand, loop, /*ifUnsure=*/true);
         loop = loop->getParentOfType<LoopLikeOpInterface>())
      at = loop;
    ConstantInterval own = prover.getInterval(at, passed);
    lower = lower && own.lower ? std::min(lower, own.lower) : std::nullopt;
    upper = upper && own.upper ? std::max(upper, own.upper) : std::nullopt;
    if (all.divisor != 1)
      all.divisor = std::gcd(all.divisor, prover.findDivisor(at, passed));
  }
  summaries[getKey(argument, dimension)] = all;
}

bool CallerFacts::update(Operation *root, RangeOptions options) {
  Calls calls;
  walkOps(root, [&](Operation *op) {
    if (!op->hasTrait<OpTrait::SymbolTable>())
      return WalkResult::skip();
    collectCalls(op, calls);
    return WalkResult::advance();
  });
  std::map<Key, Summary> earlier = std::exchange(summaries, {});
  options.describeArgument = std::cref(*this);
  RangeProver prover(options);
  for (Operation *function : sortByCalls(calls))
    for (BlockArgument argument : cast<FuncOp>(function).getArguments()) {
      if (prover.getWidth(argument) != 0)
        summarize(prover, argument, std::nullopt, calls[function]);
      if (auto shaped = dyn_cast<ShapedType>(argument.getType());
          shaped && shaped.hasRank())
        for (int64_t dimension : llvm::seq(shaped.getRank()))
          if (shaped.isDynamicDim(dimension))
            summarize(prover, argument, dimension, calls[function]);
    }
  return summaries != earlier;
}

void CallerFacts::operator()(BlockArgument argument,
                             std::optional<int64_t> dimension,
                             ValueFacts &facts) const {
  auto it = summaries.find(getKey(argument, dimension));
  if (it == summaries.end())
    return;
  auto [lower, upper] = it->second.range;
  if (lower)
    facts.addLowerBound(*lower);
  if (upper)
    facts.addUpperBound(*upper);
  facts.setMultipleOf(it->second.divisor);
}

} // namespace mlir::ext::detail
