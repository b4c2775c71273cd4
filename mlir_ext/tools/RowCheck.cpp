//===- RowCheck.cpp - Rows against the MLIR at hand -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/tools/RowCheck.h"

#include "mlir_ext/Support/Subprocess.h"
#include "mlir_ext/Support/Validity.h"
#include "mlir_ext/Validate/Check/PipelineCheck.h"

#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include <malloc.h>

namespace mlir::ext::detail {

/// The inputs are tiny, so a pass that takes this long hangs.
static constexpr unsigned kTimeoutSeconds = 3;
static constexpr StringLiteral kStockPass = "canonicalize{test-convergence}";

RowChecker::RowChecker(const DialectRegistry &registry, StringRef ourPass)
    : registry(registry), ourPass(ourPass),
      allDialects(registry, MLIRContext::Threading::DISABLED),
      patterns(&allDialects) {
  // Some faults read unset memory, and show only if that holds rubbish.
  mallopt(M_PERTURB, 0xA5);
  allDialects.loadAllAvailableDialects();
  populateUpstreamPatterns(patterns);
}

SmallVector<const Hook *> RowChecker::findMissingHooks(const Row &row) {
  SmallVector<const Hook *> missing;
  for (const Hook &hook : row.hooks) {
    bool exists =
        !hook.isPattern() || row.pass != "canonicalize"
            ? llvm::any_of(allDialects.getRegisteredOperations(),
                           [&](OperationName name) { return hook.isOn(name); })
            : llvm::any_of(patterns.getNativePatterns(), [&](auto &pattern) {
                std::optional<OperationName> root = pattern->getRootKind();
                return hook.matches(*pattern) && (!root || hook.isOn(*root)) &&
                       row.owns(*pattern);
              });
    if (!exists)
      missing.push_back(&hook);
  }
  return missing;
}

/// What a pass did wrong, or "".
static std::string getFault(const Report &report) {
  if (report.finding)
    return report.finding->symptom;
  return report.failure == Report::kPipelineFailed
             ? "fails or does not converge"
             : "";
}

std::string RowChecker::getOutput(StringRef input, bool isOurs) const {
  auto run = [&](Progress &progress) {
    progress.step = 1;
    MLIRContext context(registry, MLIRContext::Threading::DISABLED);
    QuietScope quiet(&context);
    OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(input, &context);
    PassManager passes(&context);
    std::string text;
    if (module &&
        succeeded(parsePipeline("builtin.module(" +
                                    (isOurs ? ourPass : kStockPass.str()) + ")",
                                passes)) &&
        succeeded(passes.run(*module)))
      llvm::raw_string_ostream(text) << *module << "\n";
    return text;
  };
  return runInChild(run, kTimeoutSeconds, nullptr).output.value_or("");
}

std::optional<StringRef> findLostText(StringRef input, StringRef output) {
  for (StringRef line : llvm::split(input, '\n'))
    if (line.consume_front("// Keeps: ") && !output.contains(line))
      return line;
  return std::nullopt;
}

RowStatus RowChecker::tryInput(StringRef input) const {
  // As under mlir-opt, only the dialects of the input bring patterns.
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  QuietScope quiet(&context);
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(input, &context);
  if (!module)
    return {RowStatus::Kind::Unchecked,
            "this MLIR rejects the input: " + quiet.getFirstMessage()};

  auto run = [&](const std::string &pass) {
    PassManager passes(&context);
    Report report;
    report.failure = "there is no pass " + pass;
    if (failed(parsePipeline("builtin.module(" + pass + ")", passes)))
      return report;
    PipelineOptions options;
    options.timeout = kTimeoutSeconds;
    options.keepsEncodings = true;
    // Only a child process takes the module.
    return checkPipeline([&] { return std::move(module); }, passes, options);
  };
  Report ours = run(ourPass);
  if (std::string fault = getFault(ours); !fault.empty())
    return {RowStatus::Kind::NotCorrected, "our pass " + fault};
  if (!ours.failure.empty())
    return {RowStatus::Kind::Unchecked, ours.failure};
  bool statesOutput = input.contains("// Keeps: ");
  auto findLoss = [&](bool isOurs) {
    return statesOutput ? findLostText(input, getOutput(input, isOurs))
                        : std::nullopt;
  };
  if (std::optional<StringRef> lost = findLoss(/*isOurs=*/true))
    return {RowStatus::Kind::NotCorrected,
            "our pass drops '" + lost->str() + "'"};
  Report stock = run(kStockPass.str());
  if (std::string fault = getFault(stock); !fault.empty())
    return {RowStatus::Kind::Needed, "upstream " + fault,
            stock.finding ? stock.finding->explanation : ""};
  if (std::optional<StringRef> lost = findLoss(/*isOurs=*/false))
    return {RowStatus::Kind::Needed,
            "upstream changes the program, which has to keep '" + lost->str() +
                "'"};
  if (!stock.failure.empty())
    return {RowStatus::Kind::Unchecked, stock.failure};
  if (!stock.unchecked.empty() && !statesOutput)
    return {RowStatus::Kind::Unchecked, stock.unchecked.front().explanation};
  return {RowStatus::Kind::NotNeeded, "upstream gets the input right"};
}

} // namespace mlir::ext::detail
