//===- TransformExtension.cpp - Ops for the transform dialect -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Transform/TransformExtension.h"

#include "mlir_ext/Passes/CanonicalizationPatterns.h"
#include "mlir_ext/Passes/Extensions.h"
#include "mlir_ext/Passes/Simplifier.h"
#include "mlir_ext/Range/RangePattern.h"
#include "mlir_ext/Transform/internal/HandleKeeper.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "llvm/ADT/MapVector.h"

#define GET_OP_CLASSES
#include "mlir_ext/Transform/TransformOps.h.inc"
#define GET_OP_CLASSES
#include "mlir_ext/Transform/TransformOps.cpp.inc"

namespace mlir::ext::detail {

/// The driver works on a whole op that is isolated from above.
static Operation *getScope(Operation *target) {
  return target->hasTrait<OpTrait::IsIsolatedFromAbove>()
             ? target
             : target->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
}

/// Each scope with its targets. To simplify one scope may erase another in it,
/// so only the outermost count.
static llvm::MapVector<Operation *, SmallVector<Operation *>>
groupByScope(ArrayRef<Operation *> targets) {
  DenseSet<Operation *> scopes;
  for (Operation *target : targets)
    scopes.insert(getScope(target));
  llvm::MapVector<Operation *, SmallVector<Operation *>> groups;
  for (Operation *target : targets) {
    Operation *outermost = nullptr;
    for (Operation *op = target; op; op = op->getParentOp())
      outermost = scopes.contains(op) ? op : outermost;
    groups[outermost].push_back(target);
  }
  return groups;
}

static DiagnosedSilenceableFailure
checkTargets(transform::TransformOpInterface op,
             ArrayRef<Operation *> targets) {
  for (Operation *target : targets) {
    Operation *scope = getScope(target);
    if (scope && !scope->isAncestor(op))
      continue;
    DiagnosedSilenceableFailure error =
        op.emitSilenceableError() << "needs a target in a function, or one "
                                     "that holds functions but not this script";
    error.attachNote(target->getLoc()) << "the target";
    return error;
  }
  return DiagnosedSilenceableFailure::success();
}

/// Calls `run(scope, targets, options)` for each scope of the targets of `op`.
/// It fails, and stops, where that reaches no fixpoint.
template <typename OpT, typename Run>
static DiagnosedSilenceableFailure
applyToScopes(OpT op, transform::TransformRewriter &rewriter,
              transform::TransformState &state, Run run) {
  auto targets = llvm::to_vector(state.getPayloadOps(op.getTarget()));
  if (DiagnosedSilenceableFailure checked = checkTargets(op, targets);
      !checked.succeeded())
    return checked;
  HandleKeeper handles(rewriter, state);
  RewritePatternSet patterns(op.getContext());
  populateCanonicalizationPatterns(patterns);
  SimplifierOptions options(std::move(patterns));
  options.ranges.assumeNoWrap = op.getAssumeNoWrap();
  options.driver.greedy.setListener(&handles);
  for (const auto &[scope, itsTargets] : groupByScope(targets))
    if (failed(run(scope, itsTargets, options)))
      return op.emitSilenceableError() << "reached no fixpoint";
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure
SimplifyLoopsOp::apply(transform::TransformRewriter &rewriter,
                       transform::TransformResults &,
                       transform::TransformState &state) {
  auto simplify = [](Operation *scope, ArrayRef<Operation *>,
                     const SimplifierOptions &options) {
    return simplifyToFixpoint(scope, options);
  };
  return applyToScopes(*this, rewriter, state, simplify);
}

DiagnosedSilenceableFailure
SplitLoopsOp::apply(transform::TransformRewriter &rewriter,
                    transform::TransformResults &,
                    transform::TransformState &state) {
  auto split = [&](Operation *scope, ArrayRef<Operation *> roots,
                   const SimplifierOptions &options) {
    splitAndSimplify(scope, roots,
                     getMaxGrowth().value_or(SplitOptions().maxGrowth),
                     options);
    return success();
  };
  return applyToScopes(*this, rewriter, state, split);
}

void SimplifyLoopsOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  transform::onlyReadsHandle(getTargetMutable(), effects);
  transform::modifiesPayload(effects);
}

void SplitLoopsOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  transform::onlyReadsHandle(getTargetMutable(), effects);
  transform::modifiesPayload(effects);
}

void ApplyRangePatternsOp::populatePatterns(RewritePatternSet &patterns) {
  RangeOptions options;
  options.assumeNoWrap = getAssumeNoWrap();
  populateRegisteredRangePatterns(patterns, options);
}

/// With assertions on, `TransformDialectExtension` calls a check that an MLIR
/// without assertions lacks, so a debug build of ours would not link.
template <typename OpT>
static void addOp(transform::TransformDialect &dialect) {
  if (!RegisteredOperationName::lookup(OpT::getOperationName(),
                                       dialect.getContext()))
    RegisteredOperationName::insert<OpT>(dialect);
}

static void extend(MLIRContext *context, transform::TransformDialect *dialect) {
  context->loadDialect<arith::ArithDialect, memref::MemRefDialect,
                       scf::SCFDialect, tensor::TensorDialect>();
  addOp<SimplifyLoopsOp>(*dialect);
  addOp<SplitLoopsOp>(*dialect);
  addOp<ApplyRangePatternsOp>(*dialect);
}

} // namespace mlir::ext::detail

void mlir::ext::registerTransformExtension(DialectRegistry &registry) {
  ext::registerAllExtensions(registry);
  registry.addExtension(detail::extend);
}
