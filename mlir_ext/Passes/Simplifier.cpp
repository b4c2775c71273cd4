//===- Simplifier.cpp - All simplifications, to a fixpoint ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/Simplifier.h"

#include "mlir_ext/Affine/AffineRangePatterns.h"
#include "mlir_ext/Affine/Normalization.h"
#include "mlir_ext/AffineUtils/ApplyRepair.h"
#include "mlir_ext/Func/CallerFacts.h"
#include "mlir_ext/Passes/internal/Fixpoint.h"
#include "mlir_ext/Passes/internal/HoistingRisks.h"
#include "mlir_ext/Passes/internal/RangeSweep.h"
#include "mlir_ext/Passes/internal/Remarks.h"
#include "mlir_ext/Passes/internal/StepReport.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"
#include "mlir_ext/Support/SymbolGraph.h"
#include "mlir_ext/Support/Units.h"

namespace mlir::ext::detail {

/// What the callers pass is read again after it has been simplified, up to so
/// often.
static constexpr unsigned kMaxCallerRounds = 8;

SimplifierOptions::SimplifierOptions(FrozenRewritePatternSet canonical)
    : canonical(std::move(canonical)),
      driver(
          GreedyRewriteConfig()
              .setUseTopDownTraversal()
              .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Normal)
              .setMaxIterations(GreedyRewriteConfig::kNoLimit)) {
  ranges.promoteSingleIter = true;
}

namespace {

/// The steps, and the tables that they keep from one function to the next.
class Simplifier {
public:
  Simplifier(MLIRContext *context, const SimplifierOptions &options)
      : options(options),
        ranges(makeSweep(context, populateRegisteredRangePatterns)),
        canonicalizer(context, options.canonical, options.driver) {
    if (context->getLoadedDialect("affine"))
      structures = makeSweep(context, populateAffineStructurePatterns);
  }

  /// Returns whether anything changed.
  bool simplify(Operation *root);
  void simplifyEachPart(Operation *root);
  unsigned normalize(Operation *root, bool explain);
  void keepHoistingSafe(HoistingRisks &risks, function_ref<void()> again);

  StepReport report;
  bool hasStopped = false;

private:
  std::unique_ptr<RangeSweep> makeSweep(MLIRContext *context,
                                        PopulateRangePatternsFn populate) {
    return std::make_unique<RangeSweep>(context, options.ranges, populate,
                                        RangeSweep::Extras::None,
                                        options.driver, options.usesPattern);
  }

  const SimplifierOptions &options;
  std::unique_ptr<RangeSweep> ranges;
  /// Only if there can be affine ops.
  std::unique_ptr<RangeSweep> structures;
  RewriteDriver canonicalizer;
};

} // namespace

unsigned Simplifier::normalize(Operation *root, bool explain) {
  if (!structures || options.normalization == LoopNormalization::Never)
    return 0;
  auto isWanted = [&](Operation *loop) {
    if (options.driver.filter && !options.driver.filter(loop))
      return false;
    if (options.normalization == LoopNormalization::Always ||
        !isInTiledNest(loop))
      return true;
    if (explain)
      emitRemark(loop->getLoc()) << "the loop is not normalized: in a tiled "
                                    "nest, that makes slower code";
    return false;
  };
  return normalizeLoops(root,
                        {/*promoteSingleIter=*/false, explain, options.ranges,
                         isWanted, options.driver.greedy.getListener()});
}

bool Simplifier::simplify(Operation *root) {
  auto simplifyStructures = [&] {
    return structures ? structures->runIn(root) : StepProgress::Unchanged;
  };
  auto normalizeAll = [&] {
    return normalize(root, /*explain=*/false) != 0
               ? StepProgress::ChangedAndDone
               : StepProgress::Unchanged;
  };
  auto canonicalize = [&] {
    bool changed = false;
    if (failed(canonicalizer.applyToRegions(root->getRegions(), &changed)))
      return StepProgress::Stopped;
    return changed ? StepProgress::ChangedAndDone : StepProgress::Unchanged;
  };
  const std::array<std::pair<StringRef, std::function<StepProgress()>>, 4>
      steps = {{{"ranges", [&] { return ranges->runIn(root); }},
                {"structures", simplifyStructures},
                {"normalize", normalizeAll},
                {"canonicalize", canonicalize}}};
  auto runStep = [&](size_t index) {
    const auto &[name, step] = steps[index];
    return options.report ? report.measure(name, root, step) : step();
  };
  return runToFixpoint(root, steps.size(), runStep, &hasStopped);
}

/// A new guard is a fact, with which a further op may be set free.
void Simplifier::keepHoistingSafe(HoistingRisks &risks,
                                  function_ref<void()> again) {
  constexpr unsigned maxRounds = 4;
  for (unsigned round = 0;
       risks.removeNewOnes(options.driver.greedy.getListener()) &&
       !hasStopped && round != maxRounds;
       ++round)
    again();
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

void Simplifier::simplifyEachPart(Operation *root) {
  SmallVector<Operation *> parts = splitIntoParts(root);
  SmallVector<unsigned> changedParts;
  for (auto [index, part] : llvm::enumerate(parts))
    if (simplify(part))
      changedParts.push_back(index);
  if (llvm::is_contained(parts, root))
    return;

  // Left are the patterns on the functions themselves, and those that read a
  // callee.
  DenseSet<Operation *> stale = findStaleParts(parts, changedParts);
  DriverConfig config = options.driver;
  config.isConverged = [&](Operation *part) { return !stale.contains(part); };
  bool changed = false;
  if (failed(ext::applyPatternsAndFoldGreedily(root, options.canonical, config,
                                               &changed)))
    hasStopped = true;
  else if (changed)
    simplify(root);
}

LogicalResult simplifyToFixpoint(Operation *root,
                                 const SimplifierOptions &given) {
  CallerFacts callers;
  SimplifierOptions options = given;
  options.ranges.describeArgument = std::cref(callers);
  Simplifier simplifier(root->getContext(), options);
  callers.update(root, options.ranges);
  HoistingRisks risks(root, options.ranges);
  for (unsigned round = 1;; ++round) {
    simplifier.simplifyEachPart(root);
    if (simplifier.hasStopped || round == kMaxCallerRounds ||
        !callers.update(root, options.ranges))
      break;
  }
  simplifier.keepHoistingSafe(risks,
                              [&] { simplifier.simplifyEachPart(root); });

  // A fold can leave an affine.apply invalid until a pattern repairs it.
  const DriverConfig &driver = options.driver;
  if (driver.corrections && (simplifier.hasStopped || !driver.confirmingSweep ||
                             driver.filter || options.usesPattern)) {
    IRRewriter rewriter(root->getContext(), driver.greedy.getListener());
    repairAffineOps(rewriter, root);
  }
  if (options.explain) {
    explainWhatRemains(root, options.ranges);
    if (!simplifier.hasStopped)
      simplifier.normalize(root, /*explain=*/true);
  }
  if (options.report)
    simplifier.report.emit(root);
  return failure(simplifier.hasStopped);
}

void splitAndSimplify(Operation *scope, ArrayRef<Operation *> roots,
                      unsigned maxGrowth, const SimplifierOptions &given) {
  SimplifierOptions options = given;
  options.normalization = LoopNormalization::Never;
  Simplifier simplifier(scope->getContext(), options);
  SplitOptions splitting{options.ranges, maxGrowth, options.explain,
                         options.driver.greedy.getListener()};
  auto split = [&](Operation *part, ArrayRef<Operation *> itsRoots) {
    HoistingRisks risks(part, options.ranges);
    splitLoops(part, itsRoots, splitting, [&] { simplifier.simplify(part); });
    simplifier.keepHoistingSafe(risks, [&] { simplifier.simplify(part); });
  };
  if (!llvm::is_contained(roots, scope))
    return split(scope, roots);
  for (Operation *part : splitIntoParts(scope))
    split(part, part);
}

} // namespace mlir::ext::detail
