//===- Passes.td - Every pass and its options --------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

include "mlir/Pass/PassBase.td"

class DriverOptions<string defaultIterations> {
  list<Option> options = [
    Option<"topDown", "top-down", "bool", "true", "Visit ops in program order">,
    Option<"regionSimplify", "region-simplify",
           "::mlir::GreedySimplifyRegionLevel",
           "::mlir::GreedySimplifyRegionLevel::Normal",
           "How far to simplify control flow: disabled, normal or aggressive",
           [{::llvm::cl::values(
               clEnumValN(::mlir::GreedySimplifyRegionLevel::Disabled,
                          "disabled", "Not at all"),
               clEnumValN(::mlir::GreedySimplifyRegionLevel::Normal,
                          "normal", "Erase dead block arguments and dead cycles"),
               clEnumValN(::mlir::GreedySimplifyRegionLevel::Aggressive,
                          "aggressive", "Also merge equal blocks"))}]>,
    Option<"maxIterations", "max-iterations", "int64_t", defaultIterations,
           "Sweeps over a function; -1 for no limit">,
    Option<"maxNumRewrites", "max-num-rewrites", "int64_t", "-1",
           "Pattern rewrites in one sweep; -1 for no limit">,
    Option<"testConvergence", "test-convergence", "bool", "false",
           "Fail if no fixpoint is reached">,
    ListOption<"disabledPatterns", "disable-patterns", "std::string",
               "Patterns to leave out, by label, full name or short name">,
    ListOption<"enabledPatterns", "enable-patterns", "std::string",
               "The only patterns to use, named likewise">,
    Option<"confirmingSweep", "confirming-sweep", "bool", "true",
           "Visit all of a changed function again before calling it converged">,
    Option<"fold", "fold", "bool", "true", "Run folders">,
    Option<"eraseDeadOps", "erase-dead-ops", "bool", "true", "Erase dead ops">,
    Option<"cseConstants", "cse-constants", "bool", "true",
           "Merge equal constants">,
    Option<"hoistConstants", "hoist-constants", "bool", "true",
           "Move constants to the entry block">,
    ListOption<"skippedOps", "skip-ops", "std::string",
               "Names of ops to leave untouched">,
    Option<"skipAttribute", "skip-attribute", "std::string", "\"\"",
           "Leave untouched each op that has an attribute of this name">,
    Option<"checkPatterns", "check-patterns", "bool", "false",
           "Fail at a pattern or folder that breaks the rewriter's contract">,
    Option<"profile", "profile", "bool", "false",
           "Print the time of each pattern and folder to standard error">,
    Option<"profileJson", "profile-json", "std::string", "\"\"",
           "Add the profile to this file as JSON">,
    Option<"profileTrace", "profile-trace", "std::string", "\"\"",
           "Write a Chrome trace of the attempts to this file">,
    Option<"checkPredictions", "check-predictions", "bool", "false",
           "Fail at a pattern or folder that is predicted to fail, but does not">,
    Option<"corrections", "corrections", "bool", "true",
           "Correct upstream's patterns and folders; if false, they give what they give upstream">,
    Option<"accelerators", "accelerators", "bool", "true",
           "Skip or shorten upstream's patterns and folders where that only saves time">,
    Option<"cseBetweenIterations", "cse-between-iterations", "bool", "false",
           "Eliminate common subexpressions after each sweep">,
    ListOption<"filterDialects", "filter-dialects", "std::string",
               "The only dialects whose canonicalization patterns to use">,
  ];
}

def Canonicalize : Pass<"ext-canonicalize"> {
  let summary = "Canonicalize operations with the mlir_ext driver";
  let description = [{
    Applies every loaded dialect's canonicalization patterns and folders, as
    `--canonicalize` does. Functions are worked on in parallel, and one that has
    not changed since an earlier instance of this pass in the pipeline left it
    converged is skipped. Failure to converge is a warning, except under
    `test-convergence`.
  }];
  let options = DriverOptions<"10">.options;
}

defvar ProverOptions = [
  Option<"convertAtMostOnce", "at-most-once-to-if", "bool", "false",
         "Turn a loop that runs at most once into an if">,
  Option<"assumeNoWrap", "assume-no-wrap", "bool", "false",
         "Take arith ops on index never to wrap">,
  Option<"budget", "budget", "unsigned", "20000",
         "Operations on constraints for one question to the prover">,
  Option<"remarks", "remarks", "bool", "false",
         "Say why each remaining clamp, mask and check stays">,
];

def RangeCanonicalize : Pass<"ext-range-canonicalize"> {
  let summary = "Remove the clamps, guards and loops that ranges make redundant";
  let description = [{
    Drops min and max operands that never win, in ops and in loop bounds, simplifies
    divisions, decides comparisons and branches, marks transfers `in_bounds`, and
    erases full masks, empty pads, checks that hold and loops that never run. The
    users of what changed are then canonicalized, which gives
    slices and the ops on them static shapes. Unrelated ops stay untouched. This
    repeats until nothing changes; if that does not happen, there is a warning.
  }];
  let options = !listconcat([
    Option<"promoteSingleIter", "promote-single-iter", "bool", "false",
           "Inline each loop or parallel dimension that runs exactly once">,
  ], ProverOptions);
}

def SimplifyLoops : Pass<"ext-simplify-loops"> {
  let summary = "Run all simplifications to a fixpoint";
  let description = [{
    Repeats range canonicalization, structure simplification, affine loop
    normalization and canonicalization until none of them changes anything. If
    that does not happen, there is a warning. It takes the options of all of these.
    Those that name patterns or ops, and the profile, cover the range patterns too.
  }];
  let options = !listconcat([
    Option<"promoteSingleIter", "promote-single-iter", "bool", "true",
           "Inline each loop or parallel dimension that runs exactly once">,
    Option<"report", "report", "bool", "false",
           "Say, in a remark, what each step removed">,
  ], ProverOptions, [
    Option<"normalize", "normalize", "::mlir::ext::LoopNormalization",
           "::mlir::ext::LoopNormalization::WhereHarmless",
           "Which affine loops to normalize: never, where-harmless or always",
           [{::llvm::cl::values(
               clEnumValN(::mlir::ext::LoopNormalization::Never, "never", "None"),
               clEnumValN(::mlir::ext::LoopNormalization::WhereHarmless,
                          "where-harmless",
                          "All but the loops of a tiled nest"),
               clEnumValN(::mlir::ext::LoopNormalization::Always, "always",
                          "All that can be"))}]>,
  ], DriverOptions<"-1">.options);
}

def SplitLoops : Pass<"ext-split-loops"> {
  let summary = "Split loops where a clamp, a guard or a mask changes";
  let description = [{
    Runs the first or the last iterations of an SCF loop or an `affine.for` apart, so
    that a clamp, a guard, a mask or a check is decided in the rest. A guard around
    the whole body becomes bounds, and one that does not change is tested once. Each
    function in which a loop was split is then simplified. A loop with the attribute
    `ext.no_split` is left whole, and the pass puts that on each loop that a second
    run would otherwise split.
  }];
  let options = [
    Option<"maxGrowth", "max-growth", "unsigned", "400",
           "The ops that copies may add to a function, in percent of those it has">,
    Option<"assumeNoWrap", "assume-no-wrap", "bool", "false",
           "Take arith ops on index never to wrap">,
    Option<"budget", "budget", "unsigned", "20000",
           "Operations on constraints for one question to the prover">,
    Option<"remarks", "remarks", "bool", "false",
           "Say why each loop with a clamp, a guard or a mask is split or not">,
  ];
}

def AffineLoopNormalize : Pass<"ext-affine-loop-normalize"> {
  let summary = "Give affine loops lower bound 0 and step 1";
  let description = [{
    Handles `max` and `min` bounds, `iter_args`, reductions and the bound groups
    of `affine.parallel`; accesses stay affine. A loop stays as it is only if a
    constant would overflow, or if a `max` over outer induction variables would
    reach a subscript or a bound, or make over 256 pairs with the upper bounds.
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
    that no element is written back unset.

    The pass goes only by what it knows. It skips a nest that holds an op whose
    effects or regions it does not know, such as a DMA, a barrier, an assertion,
    an access through a pointer or an asynchronous task. It skips a memref that
    the nest also reaches through other ops, calls or aliases, one of unknown
    origin, and one that may have escaped before the nest. A memref that may have
    been freed is copied only if the nest is sure to access it, and one that may be
    a global is written back only if the nest is sure to store to it.

    A caller that the pass cannot see may pass views that overlap, that reach past
    their buffer, or that a callee knows too. So a memref argument is copied only if
    the nest stores to no other that may overlap it, accesses every element of the
    box, and does not both store to it and call a function. A remark says when one
    of these stopped a copy. They do not apply to an allocation, to an argument that
    is `llvm.noalias`, or under `assume-no-alias`, which is upstream's model. The pass
    sees all callers of a private function if it runs on the module.

    An element that the nest does not store may belong to another thread. If the box
    may have one, each store goes to the memref as well, and nothing is written back.
    `assume-no-alias` lifts that too.

    One assumption remains: a function without a body does not write to an argument of
    its caller, unless the module has passed it that memref. The buffer for a dynamic
    shape or a broadcast is at most 16 MiB.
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
    Option<"assumeNoAlias", "assume-no-alias", "bool", "false",
           "Take memref arguments to be whole, separate buffers that one thread uses">,
  ];
}

def HoistTileBuffers : Pass<"ext-hoist-tile-buffers"> {
  let summary = "Allocate a tile's dynamically sized buffer once, before its loops";
  let description = [{
    Replaces a dynamically sized `memref.alloc` or `memref.alloca` in `scf.for`
    and `affine.for` loops with a `memref.subview` of one buffer, which is as
    large as any iteration needs, and never empty. The buffer never leaves a
    parallel loop, a guard or any other op. It stays if it may outlive an
    iteration, or has a user that the pass does not know or that needs its
    layout. The new buffer is freed only if the old one was.

    The new buffer has a constant size within the limits below. Failing that, a
    heap buffer may get its size at run time, but only if the first or the last
    iteration provably allocates just as much. A stack buffer stays in a function
    that may be recursive, which is any that calls a function with a body. It also
    stays unless it can leave every loop within its allocation scope, as an
    `scf.while`, a parallel loop or a cycle of blocks would allocate it anew each time.
  }];
  let options = [
    Option<"maxBytes", "max-bytes", "uint64_t", "67108864",
           "The largest constant size of a buffer on the heap">,
    Option<"maxStackBytes", "max-stack-bytes", "uint64_t", "65536",
           "The most that the new buffers of one function take on the stack">,
  ];
}
