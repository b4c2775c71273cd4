//===- Passes.td - Passes over several dialects ------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

include "mlir/Pass/PassBase.td"

def Canonicalize : Pass<"ext-canonicalize"> {
  let summary = "Canonicalize operations with the mlir_ext driver";
  let description = [{
    Applies every loaded dialect's canonicalization patterns and folders, as
    `--canonicalize` does. Functions are worked on in parallel, and one that has
    not changed since an earlier instance of this pass in the pipeline left it
    converged is skipped. Failure to converge is a warning, except under
    `test-convergence`.
  }];
  let options = [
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
    Option<"maxIterations", "max-iterations", "int64_t", "10",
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
           "Write the profile to this file as JSON">,
    Option<"profileTrace", "profile-trace", "std::string", "\"\"",
           "Write a Chrome trace of the attempts to this file">,
  ];
}

defvar ProverOptions = [
  Option<"convertAtMostOnce", "at-most-once-to-if", "bool", "false",
         "Turn a loop that runs at most once into an if">,
  Option<"assumeNoWrap", "assume-no-wrap", "bool", "false",
         "Take arith ops on index never to wrap">,
  Option<"budget", "budget", "unsigned", "20000",
         "Operations on constraints for one question to the prover">,
  Option<"remarks", "remarks", "bool", "false",
         "Say why each remaining min and max stays">,
];

def RangeCanonicalize : Pass<"ext-range-canonicalize"> {
  let summary = "Remove the clamps, guards and loops that ranges make redundant";
  let description = [{
    Drops min and max operands that never win, in ops and in loop bounds, removes
    decided divisions from `affine.apply`, decides `arith.cmpi`, and erases loops
    that never run. The users of what changed are then canonicalized, which gives
    slices and the ops on them static shapes. Unrelated ops stay untouched.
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
    normalization and canonicalization until none of them changes anything.
  }];
  let options = !listconcat([
    Option<"promoteSingleIter", "promote-single-iter", "bool", "true",
           "Inline each loop or parallel dimension that runs exactly once">,
    Option<"report", "report", "bool", "false",
           "Say, in a remark, what each step removed">,
  ], ProverOptions);
}
