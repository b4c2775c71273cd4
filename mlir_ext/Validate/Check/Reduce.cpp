//===- Reduce.cpp - Cuts a program down to its fault ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// This is delta debugging: each kind of edit is tried on runs of ops that halve
// in length. It knows no dialect, and leaves it to the verifier to reject what
// makes no sense.

#include "mlir_ext/Validate/Check/Reduce.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "mlir_ext/Support/Walk.h"

#include <chrono>

namespace mlir::ext::detail {

/// The function around `op` if its type is ours to change, or null.
static FunctionOpInterface findOpenFunction(Operation *op) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  if (!function)
    function = op->getParentOfType<FunctionOpInterface>();
  if (!function || function.isExternal() ||
      !SymbolTable::symbolKnownUseEmpty(function, function->getParentOp()))
    return nullptr;
  function->removeDiscardableAttr("ext.inputs");
  return function;
}

/// A value of `type` that is available at `op`: one of its operands, or else a
/// new argument, or else anything earlier. Null if there is none.
static Value findStandIn(Operation *op, Type type, bool prefersOperand) {
  for (Value operand : prefersOperand ? op->getOperands() : ValueRange())
    if (operand.getType() == type)
      return operand;
  if (FunctionOpInterface function = findOpenFunction(op))
    if (unsigned last = function.getNumArguments();
        succeeded(function.insertArgument(last, type, {}, op->getLoc())))
      return function.getArgument(last);
  for (Operation *at = op; !isa<FunctionOpInterface>(at);
       at = at->getParentOp()) {
    for (Operation *earlier = at->getPrevNode(); earlier;
         earlier = earlier->getPrevNode())
      for (Value result : earlier->getResults())
        if (result.getType() == type)
          return result;
    for (Value argument : at->getBlock()->getArguments())
      if (argument.getType() == type)
        return argument;
  }
  return nullptr;
}

static bool isInFunction(Operation *op) {
  return op->getParentOfType<FunctionOpInterface>() &&
         !op->hasTrait<OpTrait::IsTerminator>();
}

template <bool PrefersOperand>
static bool eraseOp(Operation *op) {
  // What has no use goes in the first edit, and a constant is a good stand-in.
  if (!isInFunction(op) ||
      (!op->use_empty() && PrefersOperand && op->getNumOperands() == 0) ||
      (op->use_empty() && !PrefersOperand))
    return false;
  for (Value result : op->getResults())
    if (!result.use_empty())
      if (Value other = findStandIn(op, result.getType(), PrefersOperand))
        result.replaceAllUsesWith(other);
  if (!op->use_empty())
    return false;
  op->erase();
  return true;
}

static bool eraseSymbol(Operation *op) {
  Operation *table = op->getParentOp();
  if (!table || !table->hasTrait<OpTrait::SymbolTable>() ||
      (isa<SymbolOpInterface>(op) && SymbolTable::getSymbolName(op) &&
       !SymbolTable::symbolKnownUseEmpty(op, table)) ||
      !op->use_empty())
    return false;
  op->erase();
  return true;
}

/// Puts the contents of one region in the place of a loop or a branch.
template <unsigned Number>
static bool inlineRegion(Operation *op) {
  if (!isInFunction(op) || op->getNumRegions() <= Number ||
      !op->getRegion(Number).hasOneBlock() ||
      !op->getRegion(Number).front().mightHaveTerminator())
    return false;
  Block &body = op->getRegion(Number).front();
  for (Value argument : body.getArguments())
    if (!argument.use_empty())
      if (Value other =
              findStandIn(op, argument.getType(), /*prefersOperand=*/true))
        argument.replaceAllUsesWith(other);
  if (llvm::any_of(body.getArguments(),
                   [](Value one) { return !one.use_empty(); }))
    return false;
  op->getBlock()->getOperations().splice(op->getIterator(),
                                         body.getOperations(), body.begin(),
                                         std::prev(body.end()));
  for (auto [result, yielded] :
       llvm::zip(op->getResults(), body.back().getOperands()))
    if (result.getType() == yielded.getType())
      result.replaceAllUsesWith(yielded);
  eraseOp</*PrefersOperand=*/true>(op);
  return true;
}

/// Has the function return the results of `op`, and end there.
static bool returnEarly(Operation *op) {
  auto function = dyn_cast_if_present<FunctionOpInterface>(op->getParentOp());
  if (!function || op->getNumResults() == 0 ||
      !op->getParentRegion()->hasOneBlock() ||
      !op->getBlock()->back().hasTrait<OpTrait::ReturnLike>() ||
      !findOpenFunction(op))
    return false;
  Operation *last = &op->getBlock()->back();
  if (op->getNextNode() == last &&
      last->getNumOperands() <= op->getNumResults())
    return false;
  last->setOperands(op->getResults());
  while (last->getPrevNode() != op)
    last->getPrevNode()->erase();
  function.removeResAttrsAttr();
  function.setType(function.cloneTypeWith(function.getArgumentTypes(),
                                          op->getResultTypes()));
  return true;
}

static bool dropUnusedArguments(Operation *op) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  if (!function || !findOpenFunction(op))
    return false;
  llvm::BitVector unused(function.getNumArguments());
  for (unsigned i = 0; i != unused.size(); ++i)
    unused[i] = function.getArgument(i).use_empty();
  return unused.any() && succeeded(function.eraseArguments(unused));
}

/// Each op comes after those that it holds. A transform script is left alone,
/// but for its being there.
static std::vector<Operation *> collectOps(ModuleOp module) {
  std::vector<Operation *> ops;
  walkOps(
      module->getRegions(),
      [&](Operation *op) {
        bool isScript = op->getName().getDialectNamespace() == "transform";
        if (isScript || op->getNumRegions() == 0)
          ops.push_back(op);
        return isScript ? WalkResult::skip() : WalkResult::advance();
      },
      [&](Operation *op) { ops.push_back(op); });
  return ops;
}

namespace {
class Reducer {
public:
  using Edit = bool (*)(Operation *);

  Reducer(PassManager &passes, const PipelineOptions &options,
          ReduceLimits limits)
      : passes(passes), options(options), triesLeft(limits.maxTries),
        deadline(Clock::now() + std::chrono::seconds(limits.seconds)) {}

  /// Keeps `candidate` if it shows the fault. The first one sets its kind.
  bool adopt(OwningOpRef<ModuleOp> candidate);
  bool confirm() { return adopt(current->clone()); }
  /// Returns whether anything was kept.
  bool sweep(Edit edit, bool takesRuns);

  std::optional<Reduction> best;

private:
  using Clock = std::chrono::steady_clock;

  bool mayGoOn() const { return triesLeft != 0 && Clock::now() < deadline; }

  PassManager &passes;
  const PipelineOptions &options;
  unsigned triesLeft;
  Clock::time_point deadline;
  OwningOpRef<ModuleOp> current;
};
} // namespace

bool Reducer::adopt(OwningOpRef<ModuleOp> candidate) {
  triesLeft -= triesLeft != 0;
  // The verifier runs in the child, as it can crash on such IR.
  Report report = checkPipeline(
      [&] {
        return failed(verify(*candidate)) ? nullptr : std::move(candidate);
      },
      passes, options);
  if (!report.finding ||
      (best && report.finding->getKind() != best->finding.getKind()))
    return false;
  best = {report.program, *report.finding};
  current = std::move(candidate);
  return true;
}

bool Reducer::sweep(Edit edit, bool takesRuns) {
  bool hasShrunk = false;
  size_t length =
      takesRuns ? llvm::PowerOf2Ceil(collectOps(*current).size()) : 1;
  for (; length != 0; length /= 2) {
    // From the end, where an edit leaves the numbers of the ops before it
    // alone.
    for (size_t end = SIZE_MAX; end != 0 && mayGoOn();
         end -= std::min(end, length)) {
      OwningOpRef<ModuleOp> candidate = current->clone();
      std::vector<Operation *> ops = collectOps(*candidate);
      end = std::min(end, ops.size());
      bool hasChanged = false;
      // An op that is erased takes those before it that it holds along.
      for (size_t i = end; i > end - std::min(end, length);) {
        Operation *op = ops[--i];
        size_t first = i;
        while (first != 0 && op->isProperAncestor(ops[first - 1]))
          --first;
        if (!edit(op))
          continue;
        hasChanged = true;
        i = first;
      }
      hasShrunk |= hasChanged && adopt(std::move(candidate));
    }
  }
  return hasShrunk;
}

std::optional<Reduction> reduceProgram(StringRef program, PassManager &passes,
                                       PipelineOptions options,
                                       ReduceLimits limits) {
  options.keepsProgram = true;
  options.isolatesPass = false;
  MLIRContext *context = passes.getContext();
  ScopedDiagnosticHandler quiet(context, [](Diagnostic &) {});
  Reducer reducer(passes, options, limits);
  OwningOpRef<ModuleOp> module =
      parseSourceString<ModuleOp>(program, context, "input");
  // An edit often makes a loop long, so low limits save much if they will do.
  constexpr int64_t fewSteps = 1 << 15;
  CompareOptions given = options.compare;
  options.compare.maxSteps = std::min(given.maxSteps, fewSteps);
  options.compare.engine = nullptr;
  if (!module)
    return std::nullopt;
  if (!reducer.adopt(module->clone())) {
    options.compare = given;
    if (!reducer.adopt(std::move(module)))
      return std::nullopt;
  }
  Reduction whole = *reducer.best; // NOLINT(bugprone-unchecked-optional-access)
  for (bool hasShrunk = true; hasShrunk;) {
    hasShrunk = reducer.sweep(eraseSymbol, /*takesRuns=*/true);
    hasShrunk |= reducer.sweep(eraseOp<true>, /*takesRuns=*/true);
    for (Reducer::Edit edit : {returnEarly, inlineRegion<0>, inlineRegion<1>,
                               eraseOp<false>, dropUnusedArguments})
      hasShrunk |= reducer.sweep(edit, /*takesRuns=*/false);
  }
  // What counts is the verdict under the user's own limits.
  bool hasSameLimits = options.compare.maxSteps == given.maxSteps;
  options.compare = given;
  return hasSameLimits || reducer.confirm() ? reducer.best : whole;
}

} // namespace mlir::ext::detail
