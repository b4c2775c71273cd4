//===- UnitCheck.cpp - Verifies one unit ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/IR/internal/UnitCheck.h"

#include "mlir_ext/IR/TraitChecks.h"
#include "mlir_ext/IR/internal/Dominators.h"
#include "mlir_ext/IR/internal/SymbolUses.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/ThreadPool.h"

namespace mlir::ext::detail {
namespace {

/// These bound the memory of a verifier that lives long.
constexpr size_t kMaxSignatures = 1 << 20;
constexpr size_t kMaxOps = 1 << 23;

class UnitCheck {
public:
  UnitCheck(VerifierMemory &memory, Operation *unit, bool isRecursive);
  ~UnitCheck();

  bool run();

  /// All that `findSymbolUsers` would find in the unit, once its inner units
  /// have passed.
  ArrayRef<Operation *> getSymbolUsers();

  /// Whether all in `op` has passed, and its own verifiers are running.
  bool isLeaving(Operation *op) const { return op == unit && isAtExit; }

  /// A verifier that warns has to be heard each time, so that counts as a
  /// doubt.
  bool hasDiagnostic = false;

private:
  bool verifyOnExit(Operation *op);
  bool checkUnchanged();
  bool runSteps();
  bool checkInnerUnits(ArrayRef<Step> steps);
  void scanInnerUnits(ArrayRef<Step> steps);
  bool checkDominance() const;

  VerifierMemory &memory;
  Operation *unit;
  bool isRecursive;
  bool isAtExit = false;
  /// Whether a verifier has stored an attribute, as a cache.
  bool hasEdited = false;
  llvm::hash_code loaded;
  std::unique_ptr<Workspace> work;
  /// Null unless the unit has passed as it is now.
  std::unique_ptr<PassedUnit> passed;
};

/// The innermost check on this thread.
thread_local UnitCheck *running = nullptr;

} // namespace

std::unique_ptr<PassedUnit> VerifierMemory::take(Operation *unit) {
  std::scoped_lock lock(mutex);
  auto known = units.find(unit);
  if (known == units.end() || !known->second)
    return nullptr;
  numOps -= known->second->snapshot.size();
  return std::move(known->second);
}

void VerifierMemory::put(Operation *unit, std::unique_ptr<PassedUnit> passed) {
  std::scoped_lock lock(mutex);
  if (numOps > kMaxOps) {
    units.clear();
    numOps = 0;
  }
  numOps += passed->snapshot.size();
  units[unit] = std::move(passed);
}

UnitCheck::UnitCheck(VerifierMemory &memory, Operation *unit, bool isRecursive)
    : memory(memory), unit(unit), isRecursive(isRecursive),
      loaded(unit->getContext()->getRegistryHash()) {
  std::scoped_lock lock(memory.mutex);
  if (std::exchange(memory.loaded, loaded) != loaded) {
    memory.idle.clear();
    memory.units.clear();
    memory.numOps = 0;
  }
  if (memory.idle.empty()) {
    work = std::make_unique<Workspace>();
  } else {
    work = std::move(memory.idle.back());
    memory.idle.pop_back();
  }
}

UnitCheck::~UnitCheck() {
  if (passed)
    memory.put(unit, std::move(passed));
  std::scoped_lock lock(memory.mutex);
  if (memory.loaded == loaded && work->passed.size() < kMaxSignatures)
    memory.idle.push_back(std::move(work));
}

static bool verifyOnEntry(Operation *op) {
  if (!op->getRawDictionaryAttrs().empty())
    for (NamedAttribute named : op->getDiscardableAttrs())
      if (Dialect *dialect = named.getNameDialect();
          dialect && failed(dialect->verifyOperationAttribute(op, named)))
        return false;
  return !op->isRegistered() || succeeded(op->getName().verifyInvariants(op));
}

bool UnitCheck::verifyOnExit(Operation *op) {
  llvm::SaveAndRestore scope(isAtExit, op == unit);
  return !op->isRegistered() ||
         succeeded(op->getName().verifyRegionInvariants(op));
}

bool UnitCheck::runSteps() {
  for (ArrayRef<Step> steps = work->survey.steps; !steps.empty();) {
    ArrayRef<Step> units = steps.take_while(
        [](const Step &step) { return step.kind == Step::Kind::Unit; });
    if (!units.empty()) {
      if (!isRecursive)
        scanInnerUnits(units);
      else if (!checkInnerUnits(units))
        return false;
      steps = steps.drop_front(units.size());
      continue;
    }
    prefetchOp(steps[std::min<size_t>(4, steps.size() - 1)].op);
    auto [op, signature, kind] = steps.consume_front();
    if ((!isRecursive && op != unit) ||
        (signature != 0 && work->passed.contains(signature)))
      continue;
    DictionaryAttr attributes = op->getRawDictionaryAttrs();
    if ((kind != Step::Kind::Exit && !verifyOnEntry(op)) ||
        (kind != Step::Kind::Enter && !verifyOnExit(op)) || hasDiagnostic)
      return false;
    hasEdited |= op->getRawDictionaryAttrs() != attributes;
    if (signature != 0 && kind != Step::Kind::Enter &&
        !work->reach.holdsMutable(op))
      work->passed.insert(signature);
  }
  return true;
}

bool UnitCheck::checkInnerUnits(ArrayRef<Step> steps) {
  std::mutex mutex;
  std::atomic<size_t> numTaken = 0;
  std::atomic<bool> isValid = true;
  auto checkSome = [&] {
    for (size_t i = numTaken++; i < steps.size() && isValid; i = numTaken++) {
      UnitCheck inner(memory, steps[i].op, /*isRecursive=*/true);
      if (!inner.run()) {
        isValid = false;
      } else if (!steps[i].op->hasTrait<OpTrait::SymbolTable>()) {
        ArrayRef<Operation *> users = inner.getSymbolUsers();
        std::scoped_lock lock(mutex);
        llvm::append_range(work->survey.symbolUsers, users);
      }
    }
  };
  MLIRContext *context = unit->getContext();
  if (!memory.usesThreads || !context->isMultithreadingEnabled()) {
    checkSome();
    return isValid;
  }
  // MLIR's parallel loops would hold back the diagnostics that we listen for.
  llvm::ThreadPoolTaskGroup tasks(context->getThreadPool());
  for (size_t i = std::min<size_t>(steps.size(), context->getNumThreads());
       i > 1; --i)
    tasks.async(checkSome);
  checkSome();
  tasks.wait();
  return isValid;
}

/// Even a check that is not recursive covers the uses of a table's symbols.
void UnitCheck::scanInnerUnits(ArrayRef<Step> steps) {
  if (!unit->hasTrait<OpTrait::SymbolTable>())
    return;
  for (const Step &step : steps) {
    if (step.op->hasTrait<OpTrait::SymbolTable>())
      continue;
    std::unique_ptr<PassedUnit> last = memory.take(step.op);
    findSymbolUsers(step.op, last ? &last->snapshot : nullptr, work->kinds,
                    work->survey.symbolUsers);
    if (last)
      memory.put(step.op, std::move(last));
  }
}

bool UnitCheck::checkDominance() const {
  DenseMap<Region *, Dominators> trees;
  return llvm::all_of(work->survey.dominances, [&](auto blocks) {
    Region *region = blocks.first->getParent();
    return trees.try_emplace(region, *region)
        .first->second.dominates(blocks.first, blocks.second);
  });
}

ArrayRef<Operation *> UnitCheck::getSymbolUsers() {
  if (passed)
    return passed->symbolUsers;
  Survey &survey = work->survey;
  // The survey has taken the users in those too.
  if (std::exchange(survey.hasInnerSymbolTables, false)) {
    survey.symbolUsers.clear();
    findSymbolUsers(unit, &survey.snapshot, work->kinds, survey.symbolUsers);
  }
  return survey.symbolUsers;
}

/// A verifier may read the attributes of the enclosing ops, such as a data
/// layout. No pass changes those while it works on the unit.
static uint64_t hashSurroundings(Operation *unit) {
  Hasher hasher;
  hasher.add(uint64_t{unit->getContext()->allowsUnregisteredDialects()});
  for (Value operand : unit->getOperands())
    hasher.add(operand ? operand.getType().getAsOpaquePointer() : nullptr);
  for (Operation *op = unit->getParentOp(); op; op = op->getParentOp())
    hasher.add(hashHeader(op));
  return hasher.get();
}

bool UnitCheck::checkUnchanged() {
  if (!passed->exposed) {
    passed->exposed = work->reach.findExposedOps(unit);
    llvm::erase_if(*passed->exposed, [&](Operation *op) {
      return (op == unit ? passed->hasLocalVerifier
                         : work->kinds.get(op).hasLocalVerifier(op)) &&
             !work->reach.holdsMutable(op);
    });
  }
  return llvm::all_of(*passed->exposed, verifyOnEntry) &&
         llvm::all_of(llvm::reverse(*passed->exposed),
                      [&](Operation *op) { return verifyOnExit(op); }) &&
         !hasDiagnostic;
}

bool UnitCheck::run() {
  llvm::SaveAndRestore scope(running, this);
  uint64_t surroundings = hashSurroundings(unit);
  std::unique_ptr<PassedUnit> last = memory.take(unit);
  if (last && last->surroundings == surroundings &&
      last->snapshot.matches(unit)) {
    passed = std::move(last);
    return checkUnchanged();
  }

  Survey &survey = work->survey;
  if (!survey.run(unit, last ? &last->snapshot : nullptr) || !runSteps() ||
      !checkDominance())
    return false;
  if (!isRecursive || survey.hasInnerUnits || hasEdited)
    return true;
  ArrayRef<Operation *> users = getSymbolUsers();
  passed = last ? std::move(last) : std::make_unique<PassedUnit>();
  passed->snapshot = survey.snapshot;
  passed->surroundings = surroundings;
  passed->symbolUsers.assign(users.begin(), users.end());
  passed->hasLocalVerifier = survey.steps.front().signature != 0;
  passed->exposed.reset();
  return true;
}

bool acceptsUnit(VerifierMemory &memory, Operation *unit, bool isRecursive) {
  // One handler serves all threads. Another thread could not register its own
  // if the caller is itself a handler, as one that prints a module is.
  ScopedDiagnosticHandler handler(unit->getContext(), [](Diagnostic &) {
    if (running)
      running->hasDiagnostic = true;
    return success(running != nullptr);
  });
  return UnitCheck(memory, unit, isRecursive).run();
}

bool acceptsIsolation(Operation *op) {
  return running && running->isLeaving(op);
}

bool acceptsSymbolTable(Operation *op) {
  return running && running->isLeaving(op) &&
         checkSymbolTable(op, running->getSymbolUsers());
}

} // namespace mlir::ext::detail
