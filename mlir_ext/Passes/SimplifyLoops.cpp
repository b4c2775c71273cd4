//===- SimplifyLoops.cpp - All simplifications ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/SimplifyLoops.h"

#include "mlir_ext/Affine/AffineRangePatterns.h"
#include "mlir_ext/Affine/Normalization.h"
#include "mlir_ext/Passes/Extensions.h"
#include "mlir_ext/Passes/internal/PatternFilter.h"
#include "mlir_ext/Passes/internal/RangeSweep.h"
#include "mlir_ext/Passes/internal/StepReport.h"
#include "mlir_ext/Range/Remarks.h"
#include "mlir_ext/Support/SymbolGraph.h"
#include "mlir_ext/Support/Units.h"

namespace mlir::ext {
using namespace detail;

#define GEN_PASS_DEF_SIMPLIFYLOOPS
#include "mlir_ext/Passes/Passes.h.inc"

static DriverConfig getCanonicalizerConfig() {
  return GreedyRewriteConfig()
      .setUseTopDownTraversal()
      .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Normal)
      .setMaxIterations(GreedyRewriteConfig::kNoLimit);
}

namespace {
/// The steps, and the tables that they keep from one function to the next.
class Simplifier {
public:
  Simplifier(MLIRContext *context, const FrozenRewritePatternSet &canonical,
             const RangeOptions &options, StepReport *report)
      : options(options), report(report),
        ranges(context, options, populateRegisteredRangePatterns),
        canonicalizer(context, canonical, getCanonicalizerConfig()) {
    if (context->getLoadedDialect("affine"))
      structures.emplace(context, options, populateAffineStructurePatterns);
  }

  /// Returns whether anything changed.
  bool simplify(Operation *root);

private:
  const RangeOptions &options;
  StepReport *report;
  RangeSweep ranges;
  /// Only if there can be affine ops.
  std::optional<RangeSweep> structures;
  RewriteDriver canonicalizer;
};

class SimplifyLoopsPass : public impl::SimplifyLoopsBase<SimplifyLoopsPass> {
public:
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    ext::registerAllExtensions(registry);
  }

  LogicalResult initialize(MLIRContext *context) override {
    canonical = getCanonicalPatterns(context);
    return success();
  }

  void runOnOperation() override;

private:
  friend RangeOptions detail::getRangeOptions<>(const SimplifyLoopsPass &);

  void simplifyEachPart(Simplifier &simplifier);

  FrozenRewritePatternSet canonical;
};

} // namespace

bool Simplifier::simplify(Operation *root) {
  auto simplifyStructures = [&] {
    return structures ? structures->runIn(root) : Progress::Unchanged;
  };
  auto normalize = [&] {
    return structures && normalizeLoops(root, /*promoteSingleIter=*/false,
                                        /*explain=*/false, options) != 0
               ? Progress::ChangedAndDone
               : Progress::Unchanged;
  };
  auto canonicalize = [&] {
    bool changed = false;
    if (failed(canonicalizer.applyToRegions(root->getRegions(), &changed)))
      return Progress::Stopped;
    return changed ? Progress::ChangedAndDone : Progress::Unchanged;
  };
  const std::array<std::pair<StringRef, std::function<Progress()>>, 4> steps = {
      {{"ranges", [&] { return ranges.runIn(root); }},
       {"structures", simplifyStructures},
       {"normalize", normalize},
       {"canonicalize", canonicalize}}};
  return runToFixpoint(root, steps.size(), [&](size_t index) {
    const auto &[name, step] = steps[index];
    return report ? report->measure(name, root, step) : step();
  });
}

/// The parts that refer to one that changed after they had had their turn.
static DenseSet<Operation *> findStaleParts(ArrayRef<Operation *> parts,
                                            ArrayRef<unsigned> changedParts) {
  DenseSet<Operation *> stale;
  if (changedParts.empty() || changedParts.back() == 0)
    return stale;
  SymbolScanner scanner;
  SymbolGraph graph;
  DenseMap<Operation *, unsigned> turns;
  for (auto [turn, part] : llvm::enumerate(parts)) {
    graph.add(part, scanner.getUsedNames(part));
    turns[part] = turn;
  }
  auto latestFirst = llvm::to_vector(llvm::reverse(changedParts));
  graph.forEachDependent(
      llvm::map_to_vector(
          latestFirst,
          [&](unsigned i) { return SymbolGraph::getName(parts[i]); }),
      [&](Operation *part, size_t position) {
        if (turns[part] < latestFirst[position])
          stale.insert(part);
      });
  return stale;
}

void SimplifyLoopsPass::simplifyEachPart(Simplifier &simplifier) {
  Operation *root = getOperation();
  SmallVector<Operation *> parts = splitIntoParts(root);
  SmallVector<unsigned> changedParts;
  for (auto [index, part] : llvm::enumerate(parts))
    if (simplifier.simplify(part))
      changedParts.push_back(index);
  if (llvm::is_contained(parts, root))
    return;

  // Left are the patterns on the functions themselves, and those that read a
  // callee.
  DenseSet<Operation *> stale = findStaleParts(parts, changedParts);
  DriverConfig config = getCanonicalizerConfig();
  config.isConverged = [&](Operation *part) { return !stale.contains(part); };
  bool changed = false;
  if (succeeded(ext::applyPatternsAndFoldGreedily(root, canonical, config,
                                                  &changed)) &&
      changed)
    simplifier.simplify(root);
}

void SimplifyLoopsPass::runOnOperation() {
  Operation *root = getOperation();
  RangeOptions options = getRangeOptions(*this);
  StepReport stepReport;
  Simplifier simplifier(&getContext(), canonical, options,
                        report ? &stepReport : nullptr);
  simplifyEachPart(simplifier);
  if (remarks) {
    explainRemainingMinMax(root, options);
    normalizeLoops(root, /*promoteSingleIter=*/false, /*explain=*/true,
                   options);
  }
  if (report)
    stepReport.emit(root);
}

} // namespace mlir::ext
