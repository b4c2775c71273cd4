//===- Hunt.cpp - Searches for wrong rewrites -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Hunt.h"

#include "mlir_ext/Fuzz/Generators.h"
#include "mlir_ext/Fuzz/Mutate.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir_ext/Validate/Check/Reduce.h"

namespace mlir::ext::fuzz {

static constexpr size_t kExamplesOfEach = 12;
static constexpr size_t kMaxExampleBytes = 5000;
static constexpr unsigned kTriesToReduce = 100;
/// These are short, and fire the most patterns. The rest are of any kind.
static constexpr int kOpChainPercent = 75;
/// So many programs get an `index` of 32 bits.
static constexpr int kNarrowPercent = 10;

Hunt::Hunt(PassManager &passes, uint64_t seed, unsigned timeout)
    : passes(passes), random(seed) {
  // Many small programs find more than few large ones.
  options.compare = {/*numInputs=*/16, seed, /*maxSteps=*/1 << 16,
                     /*poisonInputs=*/true};
  options.eachRewrite = true;
  options.timeout = timeout;
  options.keepsProgram = true;
  options.keepsEncodings = true;
}

const std::string *Hunt::pickParent() {
  if (random.chance(30) || examples.empty())
    return nullptr;
  if (!seeds.empty() && random.chance(25))
    return &seeds[random.next() % seeds.size()];
  const std::vector<std::string> &programs =
      std::next(examples.begin(),
                random.between(0, static_cast<int64_t>(examples.size()) - 1))
          ->second;
  return &programs[random.next() % programs.size()];
}

void Hunt::keep(const Report &report) {
  numChecked += report.numAgreeing != 0 || report.finding;
  for (const std::string &name : report.validatedRewrites)
    ++validated[name];
  for (const std::string &name : report.firedRewrites) {
    ++fired[name];
    if (report.finding || report.program.size() > kMaxExampleBytes ||
        !(StringRef(name).starts_with("pattern") ||
          StringRef(name).starts_with("fold")))
      continue;
    std::vector<std::string> &programs = examples[name];
    if (programs.size() < kExamplesOfEach)
      programs.push_back(report.program);
    else if (random.chance(10))
      programs[random.next() % programs.size()] = report.program;
  }
}

const Hunt::Bucket *Hunt::step() {
  bool isAsItIs = numPrograms++ % 2 == 0 && numSeedsTried != seeds.size();
  const std::string *parent = isAsItIs ? &seeds[numSeedsTried++] : pickParent();
  uint64_t seed = options.compare.seed = random.next();
  MLIRContext &context = *passes.getContext();
  // It runs in the child, as MLIR's verifier can crash on a mutant.
  auto makeProgram = [&]() -> OwningOpRef<ModuleOp> {
    Random draws(seed);
    if (isAsItIs)
      return parseQuietly(*parent, context);
    OwningOpRef<ModuleOp> module =
        parent ? mutateProgram(*parent, draws, context) : nullptr;
    for (int tries = 0; tries != 8 && !module && !parent; ++tries)
      module = parseQuietly(generateProgram(draws, {},
                                            draws.chance(kOpChainPercent)
                                                ? generateOpChain
                                                : nullptr),
                            context);
    if (module && !module->getDataLayoutSpec() && draws.chance(kNarrowPercent))
      (*module)->setDiscardableAttr(
          "dlti.dl_spec",
          parseAttribute("#dlti.dl_spec<index = 32 : i64>", &context));
    return module;
  };
  Report report = checkPipeline(makeProgram, passes, options);
  keep(report);
  if (!report.finding && (report.failure.empty() || report.program.empty()))
    return nullptr;

  Finding finding = report.finding.value_or(
      Finding{report.failure, "pipeline", "", "<unknown>", "", "", ""});
  std::string kind = finding.getKind();
  Bucket &known = buckets[kind];
  known.kind = kind;
  if (known.count++ != 0 && known.program.size() <= report.program.size())
    return nullptr;
  known.finding = std::move(finding);
  known.program = std::move(report.program);
  // Each try of a program that hangs would take the whole timeout.
  if (report.finding &&
      !StringRef(known.finding.symptom).starts_with("does not end"))
    if (std::optional<Reduction> reduced =
            reduceProgram(known.program, passes, options, {kTriesToReduce});
        reduced && reduced->finding.getKind() == kind) {
      known.finding = std::move(reduced->finding);
      known.program = std::move(reduced->program);
    }
  return &known;
}

} // namespace mlir::ext::fuzz
