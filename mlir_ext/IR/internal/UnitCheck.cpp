//===- UnitCheck.cpp - Verifies one unit ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/IR/internal/UnitCheck.h"

#include "mlir_ext/IR/TraitChecks.h"
#include "mlir_ext/IR/internal/SymbolUses.h"
#include "mlir_ext/Support/Validity.h"

#include "mlir/IR/Dominance.h"
#include "mlir/IR/Threading.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::ext::detail {
namespace {

/// Bounds the memory of a verifier that lives long.
constexpr size_t kMaxRemembered = 1 << 20;

class UnitCheck {
public:
  UnitCheck(VerifierMemory &memory, Operation *unit, bool isRecursive);
  ~UnitCheck();

  bool run();

  /// All that `findSymbolUsers` would find in the unit, after its inner units
  /// have passed.
  ArrayRef<Operation *> getSymbolUsers();

  Operation *getUnit() const { return unit; }

private:
  bool runSteps(function_ref<bool(Operation *)> isNeeded);
  bool runStep(const Step &step);
  bool checkInnerUnits(ArrayRef<Step> steps);
  bool checkDominance() const;
  uint64_t getFingerprint() const;

  VerifierMemory &memory;
  Operation *unit;
  bool isRecursive;
  std::unique_ptr<Workspace> work;
  llvm::hash_code loaded;
  /// Whether the survey's symbol users are, or will be, all of them.
  bool hasAllUsers = false;
};

/// The check whose steps this thread is running.
thread_local UnitCheck *running = nullptr;

} // namespace

UnitCheck::UnitCheck(VerifierMemory &memory, Operation *unit, bool isRecursive)
    : memory(memory), unit(unit), isRecursive(isRecursive),
      loaded(unit->getContext()->getRegistryHash()) {
  std::scoped_lock lock(memory.mutex);
  if (std::exchange(memory.loaded, loaded) != loaded) {
    memory.idle.clear();
    memory.units.clear();
  }
  if (memory.idle.empty()) {
    work = std::make_unique<Workspace>();
  } else {
    work = std::move(memory.idle.back());
    memory.idle.pop_back();
  }
}

UnitCheck::~UnitCheck() {
  std::scoped_lock lock(memory.mutex);
  if (memory.loaded == loaded && work->passed.size() < kMaxRemembered)
    memory.idle.push_back(std::move(work));
  if (memory.units.size() >= kMaxRemembered)
    memory.units.clear();
}

static bool verifyOnEntry(Operation *op) {
  if (!op->getRawDictionaryAttrs().empty())
    for (NamedAttribute named : op->getDiscardableAttrs())
      if (Dialect *dialect = named.getNameDialect();
          dialect && failed(dialect->verifyOperationAttribute(op, named)))
        return false;
  return !op->isRegistered() || succeeded(op->getName().verifyInvariants(op));
}

static bool verifyOnExit(Operation *op) {
  return !op->isRegistered() ||
         succeeded(op->getName().verifyRegionInvariants(op));
}

bool UnitCheck::runStep(const Step &step) {
  if (step.kind != Step::Kind::Exit && !verifyOnEntry(step.op))
    return false;
  return step.kind == Step::Kind::Enter || verifyOnExit(step.op);
}

bool UnitCheck::runSteps(function_ref<bool(Operation *)> isNeeded) {
  // A verifier that warns has to be heard each time, so that counts as a doubt.
  QuietScope quiet(unit->getContext());
  llvm::SaveAndRestore scope(running, this);
  for (ArrayRef<Step> steps = work->survey.steps; !steps.empty();) {
    ArrayRef<Step> units = steps.take_while(
        [](const Step &step) { return step.kind == Step::Kind::Unit; });
    if (!units.empty()) {
      if (isRecursive && !checkInnerUnits(units))
        return false;
      steps = steps.drop_front(units.size());
      continue;
    }
    const Step &step = steps.consume_front();
    if (work->passed.contains(step.signature) || !isNeeded(step.op))
      continue;
    if (!runStep(step) || quiet.hasHeardAny())
      return false;
    if (step.signature != 0 && step.kind != Step::Kind::Enter &&
        !work->reach.holdsMutable(step.op))
      work->passed.insert(step.signature);
  }
  return true;
}

bool UnitCheck::checkInnerUnits(ArrayRef<Step> steps) {
  std::mutex mutex;
  auto check = [&](const Step &step) {
    UnitCheck inner(memory, step.op, /*isRecursive=*/true);
    if (!inner.run())
      return failure();
    if (!step.op->hasTrait<OpTrait::SymbolTable>()) {
      ArrayRef<Operation *> users = inner.getSymbolUsers();
      std::scoped_lock lock(mutex);
      llvm::append_range(work->survey.symbolUsers, users);
    }
    return success();
  };
  if (!memory.usesThreads)
    return llvm::all_of(steps, [&](const Step &step) { return succeeded(check(step)); });
  return succeeded(failableParallelForEach(unit->getContext(), steps, check));
}

bool UnitCheck::checkDominance() const {
  DominanceInfo dominance;
  return llvm::all_of(work->survey.dominances, [&](auto blocks) {
    return dominance.getDomTree(blocks.first->getParent())
        .dominates(blocks.first, blocks.second);
  });
}

/// A verifier may read the attributes of the enclosing ops, such as a data
/// layout. No pass changes those while it works on the unit.
uint64_t UnitCheck::getFingerprint() const {
  Hasher hasher;
  hasher.add(work->survey.fingerprint);
  for (Operation *op = unit->getParentOp(); op; op = op->getParentOp())
    hasher.add(hashHeader(op));
  return hasher.get();
}

ArrayRef<Operation *> UnitCheck::getSymbolUsers() {
  std::vector<Operation *> &users = work->survey.symbolUsers;
  if (!std::exchange(hasAllUsers, true)) {
    users.clear();
    findSymbolUsers(unit, work->kinds, users);
  }
  return users;
}

bool UnitCheck::run() {
  const Survey &survey = work->survey;
  if (!work->survey.run(unit))
    return false;
  hasAllUsers =
      !survey.hasInnerSymbolTables && (isRecursive || !survey.hasInnerUnits);
  if (!isRecursive)
    return runSteps([&](Operation *op) { return op == unit; }) &&
           checkDominance();
  auto always = [](Operation *) { return true; };
  if (survey.hasInnerUnits)
    return runSteps(always) && checkDominance();

  PassedUnit now{getFingerprint(), nullptr};
  std::unique_lock lock(memory.mutex);
  PassedUnit last = memory.units.lookup(unit);
  lock.unlock();
  if (last.fingerprint == now.fingerprint) {
    now.exposed = last.exposed ? last.exposed
                               : std::make_shared<DenseSet<Operation *>>(
                                     work->reach.findExposedOps(unit));
    if (!runSteps([&](Operation *op) { return now.exposed->contains(op); }))
      return false;
  } else if (!runSteps(always) || !checkDominance()) {
    return false;
  }
  lock.lock();
  memory.units[unit] = std::move(now);
  return true;
}

bool acceptsUnit(VerifierMemory &memory, Operation *unit, bool isRecursive) {
  return UnitCheck(memory, unit, isRecursive).run();
}

bool acceptsIsolation(Operation *op) {
  return running && running->getUnit() == op;
}

bool acceptsSymbolTable(Operation *op) {
  return running && running->getUnit() == op &&
         checkSymbolTable(op, running->getSymbolUsers());
}

} // namespace mlir::ext::detail
