//===- NativeRun.cpp - One call of compiled code --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Native/NativeRun.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Validate/Interpreter/Calls.h"
#include "mlir_ext/Validate/Interpreter/Execution.h"
#include "mlir_ext/Validate/Interpreter/Memory.h"
#include "mlir_ext/Validate/Native/Heap.h"
#include "mlir_ext/Validate/Pointers.h"
#include "llvm/Support/xxhash.h"

#include <chrono>
#include <csetjmp>
#include <cstring>

namespace mlir::ext::detail {

using Ending = Outcome::Ending;

/// What the machine may spend on arguments, results and calls of the host.
static constexpr int64_t kMaxHostSteps = int64_t{1} << 28;
static constexpr size_t kMaxEffects = 1 << 20;

namespace {
/// The run that is going on. The code calls functions that have no other way to
/// find it.
struct Host {
  Machine &machine;
  Heap &heap;
  const LoweredModule &lowered;
  std::jmp_buf exit = {};
};

/// The descriptor of an unranked memref, and the start of a ranked one.
struct UnrankedDescriptor {
  struct Ranked {
    char *allocated;
    char *aligned;
    int64_t offset;
  };
  int64_t rank;
  Ranked *ranked;

  const int64_t *getSizes() const { return &ranked->offset + 1; }
  const int64_t *getStrides() const { return getSizes() + rank; }
};
} // namespace

static Host *host;

/// The frames of compiled code need no cleaning up, and the caller has none.
static void leaveIfStopped() {
  if (!host->machine.isRunning())
    std::longjmp(host->exit, 1);
}

static void *allocateAligned(uint64_t alignment, int64_t size) {
  char *start = host->heap.allocateForCode(size, alignment);
  if (!start)
    RunState::of(host->machine)
        .stop(Ending::OutOfMemory, "it needs more than 4 GiB");
  leaveIfStopped();
  return start;
}

static void *allocate(int64_t size) { return allocateAligned(1, size); }

static void release(char *pointer) {
  host->machine.require(!pointer || host->heap.release(pointer),
                        "it frees what is no buffer, or has written past one");
  leaveIfStopped();
}

static void copyDimension(int64_t size, const UnrankedDescriptor &source,
                          const UnrankedDescriptor &target, int64_t dimension,
                          const char *from, char *to) {
  if (dimension == source.rank)
    return static_cast<void>(std::memmove(to, from, size));
  for (int64_t i = 0; i < source.getSizes()[dimension]; ++i)
    copyDimension(size, source, target, dimension + 1,
                  from + i * size * source.getStrides()[dimension],
                  to + i * size * target.getStrides()[dimension]);
}

static void copyMemRef(int64_t size, const UnrankedDescriptor *source,
                       const UnrankedDescriptor *target) {
  copyDimension(size, *source, *target, 0,
                source->ranked->aligned + size * source->ranked->offset,
                target->ranked->aligned + size * target->ranked->offset);
}

static void serveCall(const LoweredModule::ExternalFunction &callee,
                      uint64_t frame) {
  Machine &machine = host->machine;
  auto locate = [&](int64_t field) {
    return Scalar(
        APInt(64, frame + getFieldOffset(machine, callee.frame, field)));
  };
  Data arguments;
  for (Type type : callee.type.getInputs())
    arguments.push_back(loadValue(
        machine, locate(static_cast<int64_t>(arguments.size())), type));
  for (const Datum &result :
       callExternal(machine, callee.name, callee.type, arguments))
    storeValue(machine, locate(callee.type.getNumInputs()),
               callee.type.getResult(0), result);
  if (machine.getNumEffects() > kMaxEffects)
    RunState::of(machine).stop(Ending::OutOfMemory, "it has too many effects");
}

static void callHost(int64_t number, uint64_t frame) {
  serveCall(host->lowered.externals[number], frame);
  leaveIfStopped();
}

void provideRuntime(ExecutionEngine &engine) {
  engine.registerSymbols([](llvm::orc::MangleAndInterner intern) {
    llvm::orc::SymbolMap symbols;
    auto add = [&](StringRef name, auto *function) {
      symbols[intern(name)] = {llvm::orc::ExecutorAddr::fromPtr(function),
                               llvm::JITSymbolFlags::Exported};
    };
    add("malloc", allocate);
    add("aligned_alloc", allocateAligned);
    add("free", static_cast<void (*)(char *)>(release));
    add("memrefCopy", copyMemRef);
    add(kCallHost, callHost);
    return symbols;
  });
}

/// Lets the machine see the globals of the compiled code.
static void adoptGlobals(Machine &machine, const Version &version,
                         ExecutionEngine &engine) {
  // Each run starts from the same values.
  static std::map<void *, std::string> initial;
  for (Operation *symbol : version.program.collectReachable(
           version.function, /*isNearOnly=*/false)) {
    if (isa<FunctionOpInterface>(symbol) || findAttr(symbol, "constant"))
      continue;
    StringRef name = findSymbolName(symbol);
    MemRefType type = version.outside.boundary.globals.lookup(name);
    void *address =
        llvm::expectedToOptional(engine.lookup(name)).value_or(nullptr);
    if (!type || !type.getLayout().isIdentity() || !address)
      return machine.giveUp("the global @" + name + " in native code");
    Array buffer = makeBuffer(machine, type, type.getShape(), {}, {});
    Storage &storage = *buffer.storage;
    storage.memory = static_cast<char *>(address);
    const std::string &bytes =
        initial.try_emplace(address, storage.memory, storage.getNumBytes())
            .first->second;
    llvm::copy(bytes, storage.memory);
    storage.initializer.key = llvm::xxh3_64bits(bytes);
    storage.address = reinterpret_cast<uintptr_t>(address);
    RunState &state = RunState::of(machine);
    state.addresses[storage.address] = buffer.storage;
    state.globals[symbol] = {"@" + name.str(), type, buffer};
  }
}

static void enter(void (*function)(void **), void **arguments) {
  if (setjmp(host->exit) == 0)
    function(arguments);
}

Outcome runCompiled(const NativeJob &job, size_t index,
                    const LoweredModule &lowered, ExecutionEngine &engine) {
  const Version &version = job.version;
  RunOptions options = version.getRunOptions(kMaxHostSteps);
  if (!job.expected.empty())
    options.expectedResults = job.expected[index]->results;
  FunctionType type = getSignature(version.function);
  SmallVector<Binding> bindings = version.bindings;
  std::optional<Binding> last = Binding::find(type, lowered.type, 64);
  if (last)
    bindings.push_back(*last);
  options.bindings = bindings;

  // As floats, these bytes are large in one run and NaN in the other.
  Heap heap(job.isSecondOpinion ? '\xFF' : '\x47');
  RunState state(version.program, job.inputs[index], options, 64);
  state.nativeMemory = &heap;
  state.current = version.function;
  Machine machine(state);
  Host running{machine, heap, lowered};
  llvm::SaveAndRestore current(host, &running);
  auto function = engine.lookupPacked(findSymbolName(version.function));
  if (!function)
    machine.giveUp("code that does not link: " +
                   toString(function.takeError()));
  else if (!last)
    machine.giveUp("a function of this type in native code");
  else
    adoptGlobals(machine, version, engine);
  if (!machine.isRunning())
    return std::move(state.outcome);

  using Clock = std::chrono::steady_clock;
  Clock::duration time = {};
  observeCall(machine, bindings.front().from, [&](ArrayRef<Datum> arguments) {
    // The code takes a pointer to each argument, and one for its result.
    SmallVector<void *> slots;
    auto addSlot = [&](Type itsType) {
      int64_t size = getSizeInBytes(machine, itsType);
      slots.push_back(heap.allocate(size, llvm::MinAlign(size, 1 << 12)));
      if (!slots.back())
        machine.giveUp("arguments of this size");
      return Scalar(APInt(64, reinterpret_cast<uintptr_t>(slots.back())));
    };
    for (auto [value, itsType] : llvm::zip(arguments, lowered.type.getInputs()))
      storeValue(machine, addSlot(itsType), itsType, value);
    Scalar result;
    if (lowered.type.getNumResults() != 0)
      result = addSlot(lowered.type.getResult(0));
    Clock::time_point start = Clock::now();
    if (machine.isRunning())
      enter(*function, slots.data());
    time = Clock::now() - start;
    state.outcome.ownership = heap.ownership;
    machine.require(heap.areFencesWhole(),
                    "it writes past the end of a buffer");
    Data results;
    for (Type itsType : lowered.type.getResults())
      results.push_back(loadValue(machine, result, itsType));
    return results;
  });
  state.outcome.numSteps =
      std::chrono::duration_cast<std::chrono::milliseconds>(time).count();
  return std::move(state.outcome);
}

} // namespace mlir::ext::detail
