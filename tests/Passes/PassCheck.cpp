//===- PassCheck.cpp - Runs a program before and after a pipeline ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tests/Passes/PassCheck.h"

#include "mlir_ext/Passes/Registration.h"
#include "mlir_ext/Validate/Check/PipelineCheck.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/xxhash.h"

namespace mlir::ext::test {

/// Null for any.
static Generator pickGenerator(StringRef pipeline, Random &random) {
  if (pipeline.contains("hoist-tile-buffers") && random.chance(70))
    return generateTileBuffers;
  if (pipeline.contains("ext-affine-") &&
      random.chance(pipeline.contains("data-copy") ? 50 : 20))
    return generateMemoryNest;
  if (pipeline.contains("split") && random.chance(40))
    return generateBorders;
  // On short loops, upstream's folds leave invalid IR for a pattern to mend,
  // which this check rightly reports.
  if (pipeline.contains("check-patterns"))
    return random.oneOf(
        {generateLoopNest, generateArithmetic, generateShapes, generateKernel});
  if (pipeline.contains("ext-affine-") && random.chance(60))
    return generateLoopNest;
  if ((pipeline.contains("promote") || pipeline.contains("simplify-loops")) &&
      random.chance(20))
    return generateShortLoops;
  return nullptr;
}

std::string PassCheck::generateFor(StringRef pipeline, Random &random,
                                   Generator generate) {
  // Without the corrections, upstream folds a narrow index in 64 bits.
  ProgramOptions options{random.chance(20) &&
                         !pipeline.contains("corrections=false")};
  return drawValid([&] {
    return generateProgram(
        random, options, generate ? generate : pickGenerator(pipeline, random));
  });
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
  return false;
}

std::string PassCheck::findFault(StringRef program, StringRef pipeline) {
  SmallString<128> scratch;
  if (pipeline.contains("%t") &&
      llvm::sys::fs::createTemporaryFile("pass-check", "json", scratch))
    return "no scratch file";
  llvm::FileRemover remover(scratch, /*deleteIt=*/!scratch.empty());
  PassManager passes(this);
  if (failed(detail::parsePipeline(
          "builtin.module(" + llvm::join(llvm::split(pipeline, "%t"), scratch) +
              ")",
          passes)))
    return "no such pipeline";

  // A remark is no fault, nor is a warning that a given limit was reached.
  diagnostics.clear();
  ScopedDiagnosticHandler filter(this, [&](Diagnostic &diagnostic) {
    DiagnosticSeverity severity = diagnostic.getSeverity();
    return success(severity == DiagnosticSeverity::Remark ||
                   (severity == DiagnosticSeverity::Warning &&
                    pipeline.contains("max-iterations")));
  });
  Module original = parse(program);
  detail::PipelineOptions options;
  options.compare = {/*numInputs=*/10, llvm::xxh3_64bits(program),
                     /*maxSteps=*/1 << 19};
  options.compare.assumeNoAlias = pipeline.contains("assume-no-alias");
  detail::Report report = detail::checkPipelineInProcess(
      [&] { return original->clone(); }, passes, options, output);

  std::string fault = report.failure + diagnostics;
  llvm::raw_string_ostream os(fault);
  bool isExcused = pipeline.contains("assume-no-wrap") && mayWrap(*original);
  if (report.finding &&
      !(isExcused && StringRef(report.finding->symptom).starts_with("changes")))
    report.finding->print(os);
  if (print(*output) != print(*original)) {
    numTellingRuns += report.numRuns;
    for (const detail::UncheckedFunction &function : report.unchecked)
      if (!function.unsupported.empty() && !allowsUnsupported)
        os << function.explanation;
  }
  return fault.empty() ? "" : (pipeline + ": " + fault + "\n" + program).str();
}

} // namespace mlir::ext::test
