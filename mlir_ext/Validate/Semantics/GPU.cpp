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

#include <numeric>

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

/// Outside any launch, this picks a thread of one. A pass may drop what a
/// function declares, so the sizes come from the original.
static ArrayRef<int64_t> getLaunch(Machine &machine) {
  Indices &launch = machine.getContext<Thread>().launch;
  if (!launch.empty())
    return launch;
  Random random(machine.getSeed());
  bool isSingle = random.chance(25);
  // A callee binds only the launches that call it.
  Indices sizes(6);
  for (Operation *function : machine.getOriginalSymbols().take_front(
           random.chance(70) ? SIZE_MAX : 1))
    for (auto [size, known] : llvm::zip(sizes, getKnownSizes(function)))
      size = size > 0 ? size : known;
  for (int64_t &size : sizes) {
    int64_t drawn = isSingle            ? 1
                    : random.chance(80) ? random.between(1, 8)
                                        : int64_t{1} << random.between(4, 10);
    size = size > 0 ? size : drawn;
    launch.push_back(random.chance(50) ? size - 1
                                       : random.between(0, size - 1));
  }
  launch.append(sizes);
  return launch;
}

/// Sets the result of `op`, which is an id or else a count, to `value`.
static void setIndex(Operation *op, Machine &machine, int64_t value,
                     bool isId) {
  Operation *function = op->getParentOfType<FunctionOpInterface>();
  if (!op->getParentOfType<LaunchOp>())
    for (auto [size, known] : llvm::zip(
             getLaunch(machine).drop_front(GridSizes), getKnownSizes(function)))
      machine.require(known <= 0 || size == known,
                      "a launch is not of its known size");
  if (auto bound = findAttr<IntegerAttr>(op, "upper_bound"))
    machine.require(bound.getValue().sge(value + isId),
                    "a launch exceeds an upper_bound");
  machine.setInteger(op->getResult(0), value);
}

/// Subgroups are runs of threads, of a size that the input picks.
static void runSubgroupIndex(Operation *op, Machine &machine) {
  ArrayRef<int64_t> launch = getLaunch(machine);
  ArrayRef<int64_t> ids = launch.slice(ThreadIds, 3);
  ArrayRef<int64_t> sizes = launch.slice(BlockSizes, 3);
  int64_t thread = (ids[2] * sizes[1] + ids[1]) * sizes[0] + ids[0];
  int64_t width = int64_t{1} << Random(~machine.getSeed()).between(0, 7);
  setIndex(op, machine,
           isa<LaneIdOp>(op)       ? thread % width
           : isa<SubgroupIdOp>(op) ? thread / width
           : isa<SubgroupSizeOp>(op)
               ? width
               : (countElements(sizes) + width - 1) / width,
           isa<LaneIdOp, SubgroupIdOp>(op));
}

/// Clusters are runs of blocks, of a size that divides the grid.
template <typename ClusterOp>
static void runClusterIndex(ClusterOp typed, Machine &machine) {
  Operation *op = typed;
  auto dimension = static_cast<size_t>(typed.getDimension());
  ArrayRef<int64_t> launch = getLaunch(machine).drop_front(dimension);
  int64_t width = std::gcd(launch[GridSizes],
                           Random(machine.getSeed() + dimension).between(1, 8));
  if (findAttr(op->getParentOfType<FunctionOpInterface>(),
               "known_cluster_size"))
    return machine.giveUp("a known size of clusters");
  setIndex(op, machine,
           isa<ClusterIdOp>(op)        ? launch[BlockIds] / width
           : isa<ClusterBlockIdOp>(op) ? launch[BlockIds] % width
           : isa<ClusterDimOp>(op)     ? launch[GridSizes] / width
                                       : width,
           isa<ClusterIdOp, ClusterBlockIdOp>(op));
}

template <typename IdOp>
static void runId(IdOp op, Machine &machine) {
  ArrayRef<int64_t> launch =
      getLaunch(machine).drop_front(static_cast<size_t>(op.getDimension()));
  constexpr bool isSize = llvm::is_one_of<IdOp, GridDimOp, BlockDimOp>::value;
  int64_t value =
      isa<BlockIdOp>(*op)    ? launch[BlockIds]
      : isa<ThreadIdOp>(*op) ? launch[ThreadIds]
      : isa<GridDimOp>(*op)  ? launch[GridSizes]
      : isa<BlockDimOp>(*op)
          ? launch[BlockSizes]
          : launch[BlockIds] * launch[BlockSizes] + launch[ThreadIds];
  setIndex(op, machine, value, !isSize);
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
      arguments.push_back(allocateBuffer(machine, type, type.getShape(), {},
                                         /*isOnStack=*/true));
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
  if (countElements(getLaunch(machine).drop_front(BlockSizes)) != 1)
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
  define<LaneIdOp, SubgroupIdOp, SubgroupSizeOp, NumSubgroupsOp>(
      registry, runSubgroupIndex);
  define<ClusterIdOp, ClusterBlockIdOp, ClusterDimOp, ClusterDimBlocksOp>(
      registry,
      [](auto op, Machine &machine) { runClusterIndex(op, machine); });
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
