//===- SelfTest.cpp - Tries the accelerators on this MLIR -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/SelfTest/SelfTest.h"

#include "mlir_ext/Fuzz/Generators.h"
#include "mlir_ext/Fuzz/Mutate.h"
#include "mlir_ext/Fuzz/Seeds.h"
#include "mlir_ext/Support/Subprocess.h"
#include "mlir_ext/Support/Validity.h"
#include "mlir_ext/Support/Walk.h"
#include "mlir_ext/Upstream/Accelerators/Accelerator.h"
#include "mlir_ext/Upstream/RowInputs.h"
#include "mlir_ext/Upstream/SelfTest/Trials.h"

namespace mlir::ext::detail {

static constexpr unsigned kNumGenerated = 800;
/// Each trial copies and verifies a whole program.
static constexpr unsigned kMaxOps = 48;
/// A prediction has to have held so often.
static constexpr unsigned kMinSkips = 10;

namespace {
struct Program {
  /// The name of the row's input that it is from, if any.
  StringRef input;
  OwningOpRef<ModuleOp> module;
};
} // namespace

/// What this MLIR rejects is left out.
static std::vector<Program> collectPrograms(MLIRContext &context) {
  std::vector<Program> programs;
  auto add = [&](StringRef text, StringRef input = "") {
    OwningOpRef<ModuleOp> module = fuzz::parseQuietly(text, context);
    if (module && (!input.empty() ||
                   holdsAtMost(module->getOperation()->getRegions(), kMaxOps)))
      programs.push_back({input, std::move(module)});
  };
  for (auto [name, text] : getRowInputs())
    if (OwningOpRef<ModuleOp> module = fuzz::parseQuietly(text, context))
      for (const std::string &function : fuzz::extractSeeds(*module))
        add(function, name);
  SmallVector<StringRef> rejected;
  for (const std::string &seed : fuzz::getOwnSeeds(context, rejected))
    add(seed);
  for (unsigned number : llvm::seq(kNumGenerated)) {
    Random random(number);
    add(fuzz::generateProgram(
        random, {}, random.chance(70) ? fuzz::generateOpChain : nullptr));
  }
  return programs;
}

static void findSites(Subject &subject, ArrayRef<Program> programs,
                      MLIRContext &context) {
  SmallPtrSet<OperationName, 4> names;
  for (OperationName name : context.getRegisteredOperations())
    if (subject.hook->isOn(name))
      names.insert(name);
  subject.exists = !names.empty();
  for (bool isOwn : {true, false})
    for (const Program &program : programs)
      if ((program.input == subject.row->input) == isOwn)
        program.module.get().walk([&](Operation *op) {
          if (names.contains(op->getName()))
            subject.sites.push_back(op);
        });
}

static SelfTestResult judge(const Subject &subject) {
  const Tally &tally = *subject.tally;
  if (!subject.exists)
    return SelfTestResult::Missing;
  if (tally.isContradicted)
    return SelfTestResult::Contradicted;
  if (tally.isRunning)
    return SelfTestResult::Crashed;
  // Unless the hook has been seen to apply, the trials were not near what it
  // accepts.
  const auto *prediction = dyn_cast<Prediction>(subject.row);
  bool isSeen = prediction ? tally.numUses >= kMinSkips &&
                                 (tally.numHits != 0 || prediction->skipsAll())
                           : tally.numHits != 0;
  return isSeen ? SelfTestResult::Passed : SelfTestResult::Unseen;
}

std::vector<HookEvidence>
runSelfTest(Tables &tables, MLIRContext &context,
            function_ref<void(RewritePatternSet &)> editPatterns) {
  QuietScope quiet(&context);
  context.loadAllAvailableDialects();
  std::vector<BuiltinOverrideFactory> corrections;
  for (auto &[name, table] : tables) {
    table.index();
    if (!table.byOp.empty())
      corrections.push_back(table.getFactory());
  }

  std::vector<Program> programs = collectPrograms(context);
  std::vector<AcceleratedHook> hooks = getAcceleratedHooks(tables);
  SharedArray<Tally> tallies(hooks.size());
  std::vector<Subject> subjects;
  for (auto [hook, tally] : llvm::zip_equal(hooks, tallies))
    findSites(subjects.emplace_back(Subject{hook, &tally}), programs, context);
  Donors donors;
  for (const Program &program : programs)
    program.module.get().walk([&](Operation *op) { donors.add(op); });
  tryPredictions(subjects, donors, context, corrections, editPatterns);
  tryShortcuts(subjects, context, corrections);

  std::vector<HookEvidence> evidence;
  evidence.reserve(subjects.size());
  for (const Subject &subject : subjects)
    evidence.push_back({judge(subject), subject.tally->numUses,
                        subject.tally->counterexample.data()});
  return evidence;
}

} // namespace mlir::ext::detail
