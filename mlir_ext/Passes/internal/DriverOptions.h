//===- DriverOptions.h - The driver's options in a pass ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_PASSES_INTERNAL_DRIVEROPTIONS_H
#define MLIR_EXT_PASSES_INTERNAL_DRIVEROPTIONS_H

#include "mlir_ext/Passes/internal/PatternFilter.h"
#include "mlir_ext/Passes/internal/ProfileOutput.h"
#include "mlir_ext/Rewrite/DriverConfig.h"
#include "mlir_ext/Support/Attributes.h"

namespace mlir::ext::detail {

/// Reads the `DriverOptions` of Passes.td, for a pass with the base class
/// `Generated`.
template <typename Generated>
class WithDriverOptions : public Generated {
public:
  using Generated::Generated;

protected:
  /// Checks the options, and opens the files of the profile.
  LogicalResult initializeDriver(MLIRContext *context,
                                 PatternFilter::Kinds kinds) {
    if (failed(getPatternFilter().checkNames(context, this->getArgument(),
                                             kinds, this->corrections)) ||
        failed(checkOptions(context)))
      return failure();
    if (output || !(this->profile || !this->profileJson.empty() ||
                    !this->profileTrace.empty()))
      return success();
    output = std::make_shared<ProfileOutput>();
    return output->open(context, this->profile, this->profileJson,
                        this->profileTrace);
  }

  PatternFilter getPatternFilter() const {
    return {this->disabledPatterns, this->enabledPatterns,
            this->filterDialects};
  }

  bool failsWithoutFixpoint() const {
    return this->testConvergence || this->checkPatterns ||
           this->checkPredictions;
  }

  DriverConfig makeDriverConfig(MLIRContext *context) const {
    DriverConfig config;
    config.greedy.setUseTopDownTraversal(this->topDown)
        .setRegionSimplificationLevel(this->regionSimplify)
        .setMaxIterations(this->maxIterations)
        .setMaxNumRewrites(this->maxNumRewrites)
        .enableFolding(this->fold)
        .enableConstantCSE(this->cseConstants);
    config.confirmingSweep = this->confirmingSweep;
    config.eraseDeadOps = this->eraseDeadOps;
    config.hoistConstants = this->hoistConstants;
    config.checkPatterns = this->checkPatterns;
    config.checkPredictions = this->checkPredictions;
    config.corrections = this->corrections;
    config.accelerators = this->accelerators;
    config.cseBetweenIterations = this->cseBetweenIterations;
    config.profile = output ? &output->profile : nullptr;
    if (this->skippedOps.empty() && this->skipAttribute.empty())
      return config;

    DenseSet<Attribute> names;
    for (StringRef name : this->skippedOps)
      names.insert(StringAttr::get(context, name));
    config.filter = [names, mark = StringAttr::get(
                                context, this->skipAttribute)](Operation *op) {
      return !names.contains(op->getName().getIdentifier()) &&
             !findAttr(op, mark);
    };
    return config;
  }

private:
  LogicalResult checkOptions(MLIRContext *context) const {
    auto reject = [&] {
      return emitError(UnknownLoc::get(context)) << this->getArgument() << ": ";
    };
    if (this->maxIterations < 1 &&
        this->maxIterations != GreedyRewriteConfig::kNoLimit)
      return reject()
             << "max-iterations has to be positive, or -1 for no limit";
    if (this->maxNumRewrites < GreedyRewriteConfig::kNoLimit)
      return reject()
             << "max-num-rewrites cannot be negative, except -1 for no limit";
    if (this->cseBetweenIterations &&
        (!this->skippedOps.empty() || !this->skipAttribute.empty() ||
         !this->eraseDeadOps))
      return reject()
             << "cse-between-iterations cannot spare skipped or dead ops";
    for (StringRef name : this->skippedOps) {
      Dialect *dialect = context->getLoadedDialect(name.split('.').first);
      if (!name.contains('.') ||
          (dialect && !dialect->allowsUnknownOperations() &&
           !context->isOperationRegistered(name)))
        return reject() << "skip-ops names the unknown op '" << name << "'";
    }
    return success();
  }

  std::shared_ptr<ProfileOutput> output;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_PASSES_INTERNAL_DRIVEROPTIONS_H
