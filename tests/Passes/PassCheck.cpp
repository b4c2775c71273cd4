//===- PassCheck.cpp - Runs a program before and after a pipeline ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tests/Passes/PassCheck.h"

#include "mlir_ext/Fuzz/Generators.h"
#include "mlir_ext/Passes/Registration.h"
#include "tests/support/Behavior.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/xxhash.h"

namespace mlir::ext::test {

static std::string generateAtWidth(StringRef pipeline, Choices &choices,
                                   const ProgramOptions &options) {
  if (pipeline.contains("hoist-tile-buffers") && choices.chance(70))
    return generateTileBuffers(choices, options);
  if (pipeline.contains("ext-affine-") &&
      choices.chance(pipeline.contains("data-copy") ? 50 : 20))
    return generateMemoryNest(choices, options);
  if (pipeline.contains("split") && choices.chance(40))
    return generateBorders(choices, options);
  // On short loops, upstream's folds leave invalid IR for a pattern to mend,
  // which this check rightly reports.
  if (pipeline.contains("check-patterns"))
    return choices.oneOf({generateLoopNest, generateArithmetic, generateShapes,
                          generateKernel})(choices, options);
  if (pipeline.contains("ext-affine-") && choices.chance(60))
    return generateLoopNest(choices, options);
  if ((pipeline.contains("promote") || pipeline.contains("simplify-loops")) &&
      choices.chance(20))
    return generateShortLoops(choices, options);
  return generateAnyKind(choices, options);
}

std::string generateProgramFor(StringRef pipeline, Choices &choices) {
  // Without the corrections, upstream folds a narrow index in 64 bits.
  ProgramOptions options{choices.chance(20) &&
                         !pipeline.contains("corrections=false")};
  return inModule(generateAtWidth(pipeline, choices, options), options);
}

PassCheck::PassCheck() : TestContext(ext::registerAllExtensions) {
  ext::registerAllPasses();
}

/// Whether some `arith` op on `index` may break the promise `assume-no-wrap`.
static bool mayWrap(Operation *root) {
  for (StringRef name :
       {"addi", "subi", "muli", "shli", "index_cast", "index_castui"})
    for (Operation *op : findOps(root, ("arith." + name).str()))
      if (op->getResult(0).getType().isIndex())
        return true;
  return llvm::any_of(
      ArrayRef{"index.add", "index.sub", "index.mul"},
      [&](StringRef name) { return !findOps(root, name).empty(); });
}

LogicalResult PassCheck::runWithScratchFile(StringRef pipeline) {
  if (!pipeline.contains("%t"))
    return runPasses(*output, pipeline);
  SmallString<128> path;
  if (std::error_code error =
          llvm::sys::fs::createTemporaryFile("pass-check", "json", path)) {
    diagnostics += error.message();
    return failure();
  }
  llvm::FileRemover remover(path);
  return runPasses(*output, llvm::join(llvm::split(pipeline, "%t"), path));
}

std::string PassCheck::checkOutput(ModuleOp original, StringRef pipeline) {
  // A remark is no fault, nor is a warning that a given limit was reached.
  ScopedDiagnosticHandler filter(this, [&](Diagnostic &diagnostic) {
    DiagnosticSeverity severity = diagnostic.getSeverity();
    return success(severity == DiagnosticSeverity::Remark ||
                   (severity == DiagnosticSeverity::Warning &&
                    pipeline.contains("max-iterations")));
  });
  if (failed(runWithScratchFile(pipeline)) || failed(verify(*output)) ||
      !diagnostics.empty())
    return "the pipeline fails: " + diagnostics;
  std::string text = print(*output);
  std::string program = print(original);
  if (text == program)
    return "";
  Module reparsed = parseSourceString<ModuleOp>(text, this);
  if (!reparsed)
    return "the output does not parse: " + diagnostics;
  if (pipeline.contains("assume-no-wrap") && mayWrap(original))
    return "";
  Comparison comparison = compareBehavior(original, *reparsed, /*numInputs=*/10,
                                          /*seed=*/llvm::xxh3_64bits(program));
  numTellingRuns += comparison.numRuns;
  return comparison.isUnsupported && allowsUnsupported ? ""
                                                       : comparison.difference;
}

std::string PassCheck::findFault(StringRef program, StringRef pipeline) {
  Module original = parse(program);
  output = original->clone();
  diagnostics.clear();
  std::string fault = checkOutput(*original, pipeline);
  if (fault.empty())
    return "";
  return (pipeline + ": " + fault + "\n" + program + "\nbecame\n" +
          print(*output))
      .str();
}

} // namespace mlir::ext::test
