//===- reuse.cpp - Small calls, small edits, repeats and threads ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// reuse [FILE...]

#include "mlir_ext/Rewrite/GreedyDriver.h"
#include "tests/benchmarks/Harness.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace mlir;
using namespace mlir::ext::test;

namespace {
/// Holds the first module of an input at a fixpoint, with every dialect loaded.
struct Converged : Side {
  Converged(const Input &input, bool isOurs) : Side(input, isOurs) {
    context.loadAllAvailableDialects();
    patterns = context.getCanonicalizationPatterns();
    (void)ext::applyPatternsAndFoldGreedily(root(), patterns,
                                            getCanonicalizerConfig());
    products = findOps(root(), "arith.muli");
    if (products.size() < 10)
      llvm::reportFatalUsageError("the input needs ten arith.muli ops to edit");
  }
  Operation *root() { return *modules.front(); }

  /// Gives ten ops, far apart, the operand `max(x, x)`, which folds to x.
  void edit(RewriterBase::Listener *listener) {
    IRRewriter rewriter(&context, listener);
    for (size_t i = 0; i != 10; ++i) {
      Operation *op = products[i * products.size() / 10];
      Value operand = op->getOperand(0);
      rewriter.setInsertionPoint(op);
      Operation *max =
          rewriter.create(op->getLoc(), rewriter.getStringAttr("arith.maxsi"),
                          {operand, operand}, operand.getType());
      rewriter.modifyOpInPlace(op,
                               [&] { op->setOperand(0, max->getResult(0)); });
    }
  }

  double timeEachOp(function_ref<void(ArrayRef<Operation *>)> call) {
    constexpr size_t numCalls = 5000;
    size_t numOps = std::min<size_t>(products.size(), 100);
    return measureSeconds([&] {
             for (size_t i = 0; i != numCalls; ++i)
               call(products[i % numOps]);
           }) /
           numCalls;
  }

  FrozenRewritePatternSet patterns;
  SmallVector<Operation *> products;
};
} // namespace

static void reportDrivers(const Input &input) {
  Converged theirs(input, /*isOurs=*/false);
  Converged ours(input, /*isOurs=*/true);
  GreedyRewriteConfig config = getCanonicalizerConfig();
  ext::RewriteDriver driver(&ours.context, ours.patterns, config);
  auto callUpstream = [&] {
    return theirs.timeEachOp([&](ArrayRef<Operation *> ops) {
      (void)applyOpPatternsGreedily(ops, theirs.patterns, config);
    });
  };
  report(input.name + " one op, free function", callUpstream, [&] {
    return ours.timeEachOp([&](ArrayRef<Operation *> ops) {
      (void)ext::applyOpPatternsAndFold(ops, ours.patterns, config);
    });
  });
  report(input.name + " one op, reused driver", callUpstream, [&] {
    return ours.timeEachOp(
        [&](ArrayRef<Operation *> ops) { (void)driver.applyToOps(ops); });
  });

  RewriterBase::Listener *listener = driver.listenTo(ours.root());
  report(
      input.name + " after 10 edits",
      [&] {
        theirs.edit(nullptr);
        return measureSeconds([&] {
          (void)applyPatternsGreedily(theirs.root(), theirs.patterns, config);
        });
      },
      [&] {
        ours.edit(listener);
        return measureSeconds([&] { (void)driver.applyToChanges(); });
      });
}

static void reportPasses(const Input &input) {
  Side theirs(input, /*isOurs=*/false);
  Side ours(input, /*isOurs=*/true);
  auto twenty = [](StringRef pass) {
    return llvm::join(SmallVector<StringRef>(20, pass), ",");
  };
  report(
      input.name + " 20 passes in a row",
      [&] { return theirs.timePasses(twenty("canonicalize")); },
      [&] { return ours.timePasses(twenty("ext-canonicalize")); });

  Side threaded(input, /*isOurs=*/true);
  threaded.context.enableMultithreading();
  auto [one, all] =
      race([&] { return ours.timePasses("ext-canonicalize"); },
           [&] { return threaded.timePasses("ext-canonicalize"); });
  llvm::outs() << input.name << " " << threaded.context.getNumThreads()
               << llvm::format(" threads one=%.4gms all=%.4gms speedup=%.2f\n",
                               one * 1e3, all * 1e3, one / all);
}

int main(int argc, char **argv) {
  auto generate = [] { return std::vector{generateSparseInput()}; };
  for (const Input &input : readInputs(argc, argv, generate)) {
    reportDrivers(input);
    reportPasses(input);
  }
}
