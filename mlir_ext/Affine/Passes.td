//===- Passes.td - Affine passes ---------------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

include "mlir/Pass/PassBase.td"

def AffineLoopNormalize : Pass<"ext-affine-loop-normalize"> {
  let summary = "Give affine loops lower bound 0 and step 1";
  let description = [{
    Handles `max` and `min` bounds, `iter_args`, reductions and the bound groups
    of `affine.parallel`; accesses stay affine. A loop stays as it is only if a
    constant would overflow, or if a `max` over outer induction variables would
    reach a subscript or a bound.
  }];
  let options = [
    Option<"promoteSingleIter", "promote-single-iter", "bool", "false",
           "Inline each loop or parallel dimension that runs exactly once">,
    Option<"remarks", "remarks", "bool", "false",
           "Say why a loop is not normalized">,
  ];
}

def AffineSimplifyStructures : Pass<"ext-affine-simplify-structures"> {
  let summary = "Simplify maps and sets by the enclosing loops and guards";
  let description = [{
    Removes redundant constraints and bound operands, each `affine.if` that is
    always or never true, and each `mod`, `floordiv` and `ceildiv` that ranges
    or strides decide. The affine ops are then canonicalized in one strict run;
    ops of other dialects stay as they were.
  }];
}

def AffineDataCopyGenerate : Pass<"ext-affine-data-copy-generate"> {
  let summary = "Copy what a loop nest accesses into a faster memory space";
  let description = [{
    Each outermost `affine.for` whose buffers fit gets a buffer for the box of
    each memref that it reaches only through `affine.load` and `affine.store`.
    The box is loaded first, unless the nest provably overwrites all of it, so
    that no element is written back unset. A memref that the nest also reaches
    through other ops, calls or aliases is left alone.

    As in upstream, a function is taken to run on one thread, with memref
    arguments that neither overlap nor are known to its callees, unless the pass
    runs on a module in which a call says otherwise. The buffer for a dynamic
    shape is at most 16 MiB.
  }];
  let options = [
    Option<"fastMemoryCapacity", "fast-mem-capacity", "uint64_t",
           "std::numeric_limits<uint64_t>::max()",
           "KiB of fast memory; a nest that needs more is copied further in">,
    Option<"fastMemorySpace", "fast-mem-space", "unsigned", "1",
           "Memory space of the buffers">,
    Option<"generateDma", "generate-dma", "bool", "false",
           "Use DMA for each box that provably lies inside its memref">,
    Option<"minDmaTransferSize", "min-dma-transfer", "int", "1024",
           "Accepted for upstream's pipelines; has no effect">,
    Option<"slowMemorySpace", "slow-mem-space", "unsigned", "0",
           "Memory space of the memrefs to copy">,
    Option<"skipNonUnitStrideLoops", "skip-non-unit-stride-loops", "bool",
           "false", "Copy inside, not around, loops whose step is not 1">,
    Option<"tagMemorySpace", "tag-mem-space", "unsigned", "0",
           "Memory space of the DMA tags">,
  ];
}
