//===- Native.cpp - Runs functions as native code -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Native.h"

#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir_ext/Support/Walk.h"
#include "mlir_ext/Validate/Interpreter/Execution.h"
#include "mlir_ext/Validate/Native/Heap.h"
#include "mlir_ext/Validate/Native/NativeRun.h"
#include "mlir_ext/Validate/Native/Transfer.h"
#include "llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

#include <fcntl.h>
#include <unistd.h>

namespace mlir::ext {

using namespace detail;
using Ending = Outcome::Ending;

/// A child is at this step until its code is compiled, and then at one more for
/// each input.
static constexpr uint64_t kCompiling = 1;

/// Starts the time limit anew.
static void begin(Progress &progress, uint64_t step) {
  progress.step = step;
  ++progress.numPasses;
}

static llvm::Expected<std::unique_ptr<ExecutionEngine>>
compile(const NativeJob &job, LoweredModule &lowered, Progress &progress) {
  begin(progress, kCompiling);
  if (llvm::Error error = lowered.lower(job))
    return error;
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  auto builder = llvm::orc::JITTargetMachineBuilder::detectHost();
  if (!builder)
    return builder.takeError();
  builder->setCodeGenOptLevel(llvm::CodeGenOptLevel::Less);
  auto target = builder->createTargetMachine();
  if (!target)
    return target.takeError();

  auto optimize = [&, machine = target->get()](llvm::Module *module) {
    begin(progress, kCompiling);
    // Otherwise it would drop or merge the allocations that we count.
    for (llvm::Function &function : *module)
      function.addFnAttr("no-builtins");
    llvm::Error error =
        makeOptimizingTransformer(job.isSecondOpinion ? 0 : 1,
                                  /*sizeLevel=*/0, machine)(module);
    begin(progress, kCompiling);
    return error;
  };
  ExecutionEngineOptions options;
  options.transformer = optimize;
  options.enableGDBNotificationListener = false;
  options.enablePerfNotificationListener = false;
  auto engine =
      ExecutionEngine::create(*lowered.module, options, std::move(*target));
  if (!engine)
    return engine;
  provideRuntime(**engine);
  // It compiles at the first lookup.
  auto function =
      (*engine)->lookupPacked(SymbolTable::getSymbolName(job.version.function));
  if (!function)
    return function.takeError();
  return engine;
}

/// The blocks that ran, each with whether it ran twice in a row.
static void addBlocks(MessageWriter &writer, const Version &version,
                      const LoweredModule &lowered) {
  DenseSet<Block *> ran;
  for (Operation *symbol : version.reachable)
    forEachOp(symbol, [&](Operation *op) {
      for (Region &region : op->getRegions())
        for (Block &block : region) {
          auto counts = lowered.counts.find(&block);
          bool isWatched = counts != lowered.counts.end();
          if (isWatched ? counts->second.runs == 0
                        : op != symbol && !ran.contains(op->getBlock()))
            continue;
          ran.insert(&block);
          writer.add(reinterpret_cast<int64_t>(&block));
          writer.add(!isWatched ||
                     counts->second.runs >
                         std::max<uint64_t>(counts->second.entries, 1));
        }
    });
}

static Outcome makeFailure(Ending ending, const Twine &reason) {
  Outcome outcome;
  outcome.ending = ending;
  outcome.reason = reason.str();
  return outcome;
}

/// The outcomes of the inputs `indices`, and then the blocks.
static std::string runInputs(const NativeJob &job, ArrayRef<size_t> indices,
                             Progress &progress) {
  // What the C library says of a crash is no news to the user.
  dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
  // The child ends with this call, so nothing needs to be taken down.
  LoweredModule &lowered = *new LoweredModule();
  auto compiled = compile(job, lowered, progress);
  ExecutionEngine *engine = compiled ? compiled->release() : nullptr;
  std::string failure = engine ? "" : toString(compiled.takeError());
  MessageWriter writer;
  for (auto [position, index] : llvm::enumerate(indices)) {
    begin(progress, kCompiling + 1 + position);
    addOutcome(writer, engine
                           ? runCompiled(job, index, lowered, *engine)
                           : makeFailure(Ending::Unsupported,
                                         "it cannot be compiled: " + failure));
  }
  if (engine && job.trace)
    addBlocks(writer, job.version, lowered);
  return writer.bytes;
}

namespace {
class Engine final : public NativeEngine {
  std::vector<Outcome> run(const NativeJob &job) const override;
};
} // namespace

std::vector<Outcome> Engine::run(const NativeJob &job) const {
  std::vector<Outcome> outcomes(
      job.inputs.size(),
      makeFailure(Ending::Unsupported, "its index has not 64 bits"));
  auto pending = llvm::to_vector(llvm::seq(job.inputs.size()));
  if (findIndexWidth(job.version.function) != 64)
    return outcomes;
  // A child that dies takes its results along, so the others run again.
  while (!pending.empty()) {
    ChildResult result = runInChild(
        [&](Progress &progress) { return runInputs(job, pending, progress); },
        job.timeout, nullptr);
    if (result.output) {
      MessageReader reader{*result.output};
      for (size_t index : pending)
        outcomes[index] =
            takeOutcome(reader, job.version.function->getContext());
      while (!reader.bytes.empty()) {
        int64_t block = 0;
        int64_t hasRepeated = 0;
        reader.take(block);
        reader.take(hasRepeated);
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        job.trace->blocks[reinterpret_cast<Block *>(block)].hasRepeated |=
            hasRepeated != 0;
      }
      break;
    }
    if (result.lastStep <= kCompiling) {
      for (size_t index : pending)
        outcomes[index] =
            makeFailure(Ending::Unsupported, "its compile " + result.death);
      break;
    }
    // The later inputs are likely to take as long.
    auto *dead = pending.begin() + (result.lastStep - kCompiling - 1);
    auto *end = result.hasHung ? pending.end() : dead + 1;
    for (size_t index : llvm::make_range(dead, end))
      outcomes[index] =
          makeFailure(result.hasHung ? Ending::OutOfSteps : Ending::Undefined,
                      "it " + result.death);
    pending.erase(dead, end);
  }
  for (Outcome &outcome : outcomes)
    outcome.opName = "native code";
  return outcomes;
}

const NativeEngine *getNativeEngine() {
  static const Engine engine;
  return &engine;
}

} // namespace mlir::ext
