//===- SimplifyLoops.cpp - All simplifications ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Passes/SimplifyLoops.h"

#include "mlir_ext/Affine/AffineRangePatterns.h"
#include "mlir_ext/Affine/internal/Normalization.h"
#include "mlir_ext/Passes/internal/CanonicalPatterns.h"
#include "mlir_ext/Passes/internal/RangeSweep.h"
#include "mlir_ext/Passes/internal/StepReport.h"
#include "mlir_ext/Range/RangePatterns.h"
#include "mlir_ext/Rewrite/GreedyDriver.h"
#include "mlir_ext/Rewrite/internal/Units.h"

namespace mlir::ext {
using namespace detail;

#define GEN_PASS_DEF_SIMPLIFYLOOPS
#include "mlir_ext/Passes/Passes.h.inc"

/// Each round needs a fold in the one before to have revealed a new fact.
static constexpr unsigned kMaxRounds = 16;

namespace {
/// The steps, and the tables that they keep from one function to the next.
class Simplifier {
public:
  Simplifier(MLIRContext *context, const FrozenRewritePatternSet &canonical,
             const RangeOptions &options, StepReport *report)
      : options(options), report(report),
        hasAffine(context->getLoadedDialect("affine")),
        ranges(context, options, populateRangePatterns),
        structures(
            context, options,
            [&](RewritePatternSet &patterns, const RangeOptions &shared) {
              if (hasAffine)
                populateAffineStructurePatterns(patterns, shared);
            }),
        canonicalizer(context, canonical, getConfig()) {}

  static DriverConfig getConfig() {
    return GreedyRewriteConfig()
        .setUseTopDownTraversal()
        .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Normal);
  }

  /// Returns whether anything changed.
  bool runToFixpoint(Operation *root);

private:
  const RangeOptions &options;
  StepReport *report;
  bool hasAffine;
  RangeSweep ranges;
  RangeSweep structures;
  RewriteDriver canonicalizer;
};

class SimplifyLoopsPass : public impl::SimplifyLoopsBase<SimplifyLoopsPass> {
public:
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    registerRangeExtensions(registry);
    registerCanonicalizationExtensions(registry);
  }

  LogicalResult initialize(MLIRContext *context) override {
    canonical = getCanonicalPatterns(context);
    return success();
  }

  void runOnOperation() override;

private:
  void simplifyEachPart(Simplifier &simplifier);

  FrozenRewritePatternSet canonical;
};

} // namespace

bool Simplifier::runToFixpoint(Operation *root) {
  auto normalize = [&] {
    return hasAffine && normalizeLoops(root, /*promoteSingleIter=*/false,
                                       /*explain=*/false, options) != 0;
  };
  auto canonicalize = [&] {
    bool changed = false;
    (void)canonicalizer.applyToRegions(root->getRegions(), &changed);
    return changed;
  };
  const std::array<std::pair<StringRef, std::function<bool()>>, 4> steps = {{
      {"ranges", [&] { return ranges.run(root); }},
      {"structures", [&] { return hasAffine && structures.run(root); }},
      {"normalize", normalize},
      {"canonicalize", canonicalize},
  }};

  // A step leaves nothing for itself, so only the others have to follow it.
  size_t numSettled = 0;
  bool anyChanged = false;
  for (size_t i = 0;
       numSettled != steps.size() && i != kMaxRounds * steps.size(); ++i) {
    const auto &[name, step] = steps[i % steps.size()];
    bool changed = report ? report->measure(name, root, step) : step();
    numSettled = changed ? 1 : numSettled + 1;
    anyChanged |= changed;
  }
  return anyChanged;
}

void SimplifyLoopsPass::simplifyEachPart(Simplifier &simplifier) {
  Operation *root = getOperation();
  DenseSet<Attribute> usedSymbols;
  bool isUserStale = false;
  for (Operation *part : splitIntoParts(root)) {
    bool changed = simplifier.runToFixpoint(part);
    if (part == root)
      return;
    isUserStale |=
        changed &&
        usedSymbols.contains(part->getAttr(SymbolTable::getSymbolAttrName()));
    forEachSymbolUse(part, [&](Operation *, SymbolRefAttr symbol) {
      usedSymbols.insert(symbol.getLeafReference());
    });
  }
  // Left are the patterns on the functions themselves, and those that read a
  // callee.
  DriverConfig config = Simplifier::getConfig();
  config.isConverged = [&](Operation *) { return !isUserStale; };
  bool changed = false;
  (void)ext::applyPatternsAndFoldGreedily(root, canonical, config, &changed);
  if (changed)
    simplifier.runToFixpoint(root);
}

void SimplifyLoopsPass::runOnOperation() {
  Operation *root = getOperation();
  RangeOptions options{budget, assumeNoWrap, promoteSingleIter,
                       convertAtMostOnce};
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
