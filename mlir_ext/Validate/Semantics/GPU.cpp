//===- GPU.cpp - What the gpu ops do --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Threads run one after another, and asynchronous ops at once. A kernel that is
// checked on its own runs as one thread, with ids that the input picks. An op
// through which threads meet is executed only where there is no other thread.

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/Random.h"
#include "mlir_ext/Validate/Semantics/Define.h"
#include "mlir_ext/Validate/Semantics/Iteration.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::ext::detail {
using namespace gpu;

namespace {
struct Thread {
  /// The block ids, thread ids, grid sizes and block sizes, each as x, y, z.
  Indices launch;
  bool hasPeers = false;
};
} // namespace

/// The places in `Thread::launch`.
enum : uint8_t { BlockIds = 0, ThreadIds = 3, GridSizes = 6, BlockSizes = 9 };

/// The grid sizes and block sizes that `op` declares, or 0 for each.
static Indices getKnownSizes(Operation *op) {
  Indices sizes;
  for (StringRef name : {"gpu.known_grid_size", "gpu.known_block_size"}) {
    auto known = findAttr<DenseI32ArrayAttr>(op, name);
    if (!known && isa<GPUFuncOp>(op))
      known = findAttr<DenseI32ArrayAttr>(op, name.split('.').second);
    for (unsigned i = 0; i != 3; ++i)
      sizes.push_back(known && known.size() == 3 ? known[i] : 0);
  }
  return sizes;
}

/// Outside any launch, this picks a thread of one.
static ArrayRef<int64_t> getLaunch(Operation *op, Machine &machine) {
  Indices &launch = machine.getContext<Thread>().launch;
  if (!launch.empty())
    return launch;
  Random random(machine.getSeed());
  bool isSingle = random.chance(25);
  Indices sizes = getKnownSizes(op->getParentOfType<FunctionOpInterface>());
  for (int64_t &size : sizes) {
    int64_t drawn = isSingle ? 1 : random.between(1, 8);
    size = size > 0 ? size : drawn;
    launch.push_back(random.chance(50) ? size - 1
                                       : random.between(0, size - 1));
  }
  launch.append(sizes);
  return launch;
}

template <typename IdOp>
static void runId(IdOp op, Machine &machine) {
  ArrayRef<int64_t> launch =
      getLaunch(op, machine).drop_front(static_cast<size_t>(op.getDimension()));
  constexpr bool isSize = llvm::is_one_of<IdOp, GridDimOp, BlockDimOp>::value;
  int64_t value =
      isa<BlockIdOp>(*op)    ? launch[BlockIds]
      : isa<ThreadIdOp>(*op) ? launch[ThreadIds]
      : isa<GridDimOp>(*op)  ? launch[GridSizes]
      : isa<BlockDimOp>(*op)
          ? launch[BlockSizes]
          : launch[BlockIds] * launch[BlockSizes] + launch[ThreadIds];
  if (std::optional<APInt> bound = op.getUpperBound())
    machine.require(bound->sge(value + !isSize),
                    "a launch exceeds an upper_bound");
  machine.setInteger(op, value);
}

/// Every op is done at once, so a token says nothing, and any other will do.
static void setToken(Operation *op, Machine &machine) {
  if (Value token = cast<AsyncOpInterface>(op).getAsyncToken())
    machine.set(token, Datum());
}

/// Calls `runThread` with the ids and sizes of each thread.
template <typename Launch>
static void launchThreads(Launch op, Operation *kernel, Machine &machine,
                          function_ref<void()> runThread) {
  if (op.hasClusterSize())
    return machine.giveUp("a launch with clusters");
  Indices sizes = machine.getIntegers({op.getGridSizeX(), op.getGridSizeY(),
                                       op.getGridSizeZ(), op.getBlockSizeX(),
                                       op.getBlockSizeY(), op.getBlockSizeZ()});
  for (auto [size, known] : llvm::zip(sizes, getKnownSizes(kernel)))
    machine.requireEqual(size, known > 0 ? known : std::max<int64_t>(size, 1),
                         "a launch is empty, or not of its known size");
  auto &thread = machine.getContext<Thread>();
  llvm::SaveAndRestore outside(thread);
  thread.hasPeers = countElements(ArrayRef(sizes).take_back(3)) > 1;
  machine.forEachIndexInAnyOrder(sizes, [&](ArrayRef<int64_t> ids) {
    thread.launch = Indices(ids);
    thread.launch.append(sizes);
    runThread();
  });
  setToken(op, machine);
}

static void runLaunch(LaunchOp op, Machine &machine) {
  launchThreads(op, op, machine, [&] {
    Data arguments =
        makeIndexData(machine, machine.getContext<Thread>().launch);
    for (Value buffer :
         op.getBody().getArguments().drop_front(arguments.size())) {
      auto type = cast<MemRefType>(buffer.getType());
      arguments.push_back(allocateBuffer(machine, type, type.getShape()));
    }
    machine.run(op.getBody(), arguments);
  });
}

static void runLaunchFunc(LaunchFuncOp op, Machine &machine) {
  auto kernel =
      dyn_cast_if_present<GPUFuncOp>(machine.findSymbol(op, op.getKernel()));
  if (!kernel)
    return machine.giveUp("a launch of anything but a gpu.func");
  launchThreads(op, kernel, machine, [&] {
    machine.call(kernel, machine.get(op.getKernelOperands()));
  });
}

static void runAlone(Operation *op, Machine &machine) {
  if (machine.getContext<Thread>().hasPeers)
    return machine.giveUp(op->getName().getStringRef() +
                          " among several threads");
  if (op->getNumResults() == 0)
    return;
  if (countElements(getLaunch(op, machine).drop_front(BlockSizes)) != 1)
    machine.discardInput("it needs the values of other threads");
  forwardOperands(op, machine);
}

static void defineMemory(DialectRegistry &registry) {
  define<AllocOp>(registry, [](AllocOp op, Machine &machine) {
    MemRefType type = op.getType();
    machine.set(op.getMemref(),
                allocateBuffer(machine, type,
                               machine.getIntegers(type.getShape(),
                                                   op.getDynamicSizes())));
    setToken(op, machine);
  });
  define<DeallocOp>(registry, [](DeallocOp op, Machine &machine) {
    release(machine, machine.getArray(op.getMemref()));
    setToken(op, machine);
  });
  define<MemcpyOp>(registry, [](MemcpyOp op, Machine &machine) {
    copy(machine, getScalars(machine, op.getSrc()),
         getScalars(machine, op.getDst()));
    setToken(op, machine);
  });
  define<MemsetOp>(registry, [](MemsetOp op, Machine &machine) {
    machine.forEachIndex(machine.getArray(op.getDst()).sizes,
                         [&](ArrayRef<int64_t> indices) {
                           storeElement(machine, op.getDst(), indices,
                                        machine.get(op.getValue()));
                         });
    setToken(op, machine);
  });
  define<HostRegisterOp, HostUnregisterOp>(registry, doNothing);
}

void defineGPU(DialectRegistry &registry) {
  define<BlockIdOp, ThreadIdOp, GridDimOp, BlockDimOp, GlobalIdOp>(
      registry, [](auto op, Machine &machine) { runId(op, machine); });
  define<LaunchOp>(registry, runLaunch);
  define<LaunchFuncOp>(registry, runLaunchFunc);
  define<BarrierOp, AllReduceOp, SubgroupReduceOp>(registry, runAlone);
  addDefaultSemantics(registry, "gpu.subgroup_broadcast", runAlone);
  define<WaitOp>(registry, setToken);
  define<TerminatorOp, gpu::ReturnOp, gpu::YieldOp>(registry, doNothing);
  define<PrintfOp>(registry, [](PrintfOp op, Machine &machine) {
    machine.recordEffect("printf \"" + op.getFormat() + "\"", op.getArgs());
  });
  defineMemory(registry);
}

} // namespace mlir::ext::detail
