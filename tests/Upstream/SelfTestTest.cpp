//===- SelfTestTest.cpp - Plants changes in upstream ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/SelfTest/SelfTest.h"
#include "mlir_ext/Upstream/Accelerators/Accelerator.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/FoldInterfaces.h"
#include "gmock/gmock.h"

#include <map>

namespace mlir::ext::test {
namespace {
using namespace ext::detail;

/// What a later commit might teach one hook to accept.
struct Change {
  Hook hook;
  bool (*accepts)(Operation *);
};

/// The op called `name` that gives the operand at `position`, or null.
Operation *from(Operation *op, unsigned position, StringRef name) {
  Operation *producer = op->getOperand(position).getDefiningOp();
  return producer && producer->getName().getStringRef() == name ? producer
                                                                : nullptr;
}

bool sharesOperand(Operation *op, StringRef producer) {
  Operation *other = from(op, 1, producer);
  return other && llvm::is_contained(other->getOperands(), op->getOperand(0));
}

const std::vector<Change> &getChanges() {
  static const std::vector<Change> changes = {
      {{"arith.addi"},
       [](Operation *op) { return sharesOperand(op, "arith.xori"); }},
      {{"arith.muli"},
       [](Operation *op) { return sharesOperand(op, "arith.divsi"); }},
      {{"arith.minsi"},
       [](Operation *op) { return sharesOperand(op, "arith.maxsi"); }},
      {{"arith.subf"},
       [](Operation *op) { return op->getOperand(0) == op->getOperand(1); }},
      {{"arith.divf"},
       [](Operation *op) { return from(op, 1, "arith.negf") != nullptr; }},
      {{"arith.cmpi"},
       [](Operation *op) {
         return from(op, 0, "arith.subi") &&
                matchPattern(op->getOperand(1), m_Zero());
       }},
      {{"llvm.sub"},
       [](Operation *op) { return matchPattern(op->getOperand(1), m_Zero()); }},
      {{"llvm.fmul"},
       [](Operation *op) {
         return matchPattern(op->getOperand(1), m_OneFloat());
       }},
      {{"llvm.select"},
       [](Operation *op) { return op->getOperand(1) == op->getOperand(2); }},
      {{"memref.load"},
       [](Operation *op) {
         return from(op, 0, "memref.get_global") != nullptr;
       }},
      {{"tensor.extract_slice"},
       [](Operation *op) {
         return from(op, 0, "tensor.expand_shape") != nullptr;
       }},
      {{"arith.addi", "AddIMulNegativeOneRhs"},
       [](Operation *op) {
         Operation *product = from(op, 1, "arith.muli");
         return product && getConstantIntValue(product->getOperand(1)) == -2;
       }},
      {{"arith.cmpi", "CmpIExtSI"},
       [](Operation *op) {
         return from(op, 0, "arith.index_cast") != nullptr;
       }},
      {{"scf.for", "SimplifyTrivialLoops"},
       [](Operation *op) {
         return getConstantIntValue(op->getOperand(0)) == 0 &&
                getConstantIntValue(op->getOperand(1)) == 2 &&
                getConstantIntValue(op->getOperand(2)) == 1;
       }},
      {{"scf.if", "CombineIfs"},
       [](Operation *op) {
         Operation *between = op->getPrevNode();
         return between && between->getPrevNode() &&
                between->getPrevNode()->getName() == op->getName();
       }},
      {{"memref.subview", "SubViewOpMemRefCastFolder"},
       [](Operation *op) { return from(op, 0, "memref.subview") != nullptr; }},
      {{"arith.addi", "AddIMulNegativeOneLhs"},
       [](Operation *op) {
         Operation *product = from(op, 0, "arith.muli");
         return product && getConstantIntValue(product->getOperand(1)) == 2;
       }},
      {{"arith.addi", "AddIAddConstant"},
       [](Operation *op) {
         return from(op, 0, "arith.addi") && from(op, 1, "arith.addi");
       }},
      {{"arith.addi", "AddISubConstantRHS"},
       [](Operation *op) {
         return from(op, 0, "arith.xori") &&
                getConstantIntValue(op->getOperand(1)) == 1;
       }},
      {{"arith.mulf", "MulFOfNegF"},
       [](Operation *op) {
         return from(op, 0, "math.absf") && from(op, 1, "math.absf");
       }},
      {{"arith.index_cast", "IndexCastOfIndexCast"},
       [](Operation *op) { return from(op, 0, "arith.trunci") != nullptr; }},
      {{"arith.addf"},
       [](Operation *op) { return sharesOperand(op, "arith.subf"); }},
      {{"llvm.add"},
       [](Operation *op) { return sharesOperand(op, "llvm.sub"); }},
      {{"llvm.mul"},
       [](Operation *op) { return matchPattern(op->getOperand(1), m_One()); }},
      {{"tensor.insert_slice"},
       [](Operation *op) { return from(op, 0, "tensor.empty") != nullptr; }},
      {{"memref.store"},
       [](Operation *op) {
         Operation *load = from(op, 0, "memref.load");
         return load && load->getOperand(0) == op->getOperand(1);
       }},
  };
  return changes;
}

/// It reports a fold in place.
struct PlantedFolds : DialectFoldInterface {
  using DialectFoldInterface::DialectFoldInterface;
  LogicalResult fold(Operation *op, ArrayRef<Attribute>,
                     SmallVectorImpl<OpFoldResult> &) const override {
    bool accepts = !op->getDiscardableAttr("seen") &&
                   llvm::any_of(getChanges(), [&](const Change &change) {
                     return change.hook.isFolder() &&
                            change.hook.isOn(op->getName()) &&
                            change.accepts(op);
                   });
    if (accepts)
      op->setDiscardableAttr("seen", UnitAttr::get(op->getContext()));
    return success(accepts);
  }
};

/// Upstream's pattern under its own name, but for what it accepts beside.
struct WiderPattern : RewritePattern {
  WiderPattern(std::unique_ptr<RewritePattern> given, const Change &change)
      : RewritePattern(change.hook.op, given->getBenefit(),
                       given->getContext()),
        original(std::move(given)), change(change) {
    setDebugName(original->getDebugName());
  }
  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (!change.accepts(op))
      return original->matchAndRewrite(op, rewriter);
    rewriter.modifyOpInPlace(op, [] {});
    return success();
  }

  std::unique_ptr<RewritePattern> original;
  const Change &change;
};

void widenPatterns(RewritePatternSet &patterns) {
  for (std::unique_ptr<RewritePattern> &pattern : patterns.getNativePatterns())
    for (const Change &change : getChanges())
      if (!change.hook.isFolder() && change.hook.matches(*pattern))
        pattern = std::make_unique<WiderPattern>(std::move(pattern), change);
}

/// The same the other way round: our code does not fit what upstream does.
void spoilRows(Tables &tables) {
  for (auto [table, row, hook] : getAcceleratedHooks(tables)) {
    if (hook->pattern == "MergeNestedParallelLoops")
      cast<Shortcut>(row)->makePattern = []() -> PatternShortcut {
        return [](auto &&...) { return failure(); };
      };
    if (hook->pattern == "TrivialSubViewOpFolder")
      cast<Prediction>(row)->condition = []() -> SkipCondition {
        return [](Operation *) -> bool { std::abort(); };
      };
    if (hook->pattern == "LoadOfToBuffer")
      hook->pattern = "Renamed";
  }
}

/// By hook, the results of its rows.
using Results = std::map<std::string, std::vector<SelfTestResult>>;

Results runWithChanges() {
  DialectRegistry registry;
  setUpSelfTest(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.loadAllAvailableDialects();
  for (StringRef name : {"arith", "llvm", "memref", "tensor"})
    context.getLoadedDialect(name)->addInterfaces<PlantedFolds>();
  Tables tables = makeTables();
  spoilRows(tables);
  std::vector<HookEvidence> all = runSelfTest(tables, context, widenPatterns);
  Results results;
  for (auto [subject, evidence] :
       llvm::zip_equal(getAcceleratedHooks(tables), all))
    results[subject.hook->describe()].push_back(evidence.result);
  return results;
}

TEST(SelfTest, TurnsOffWhatHasChangedAndNoMore) {
  using testing::Contains;
  using testing::ElementsAre;
  Results results = runWithChanges();
  for (const Change &change : getChanges())
    EXPECT_THAT(results[change.hook.describe()],
                Contains(SelfTestResult::Contradicted))
        << change.hook.describe();
  EXPECT_THAT(results["MergeNestedParallelLoops on scf.parallel"],
              ElementsAre(SelfTestResult::Contradicted));
  EXPECT_THAT(results["TrivialSubViewOpFolder on memref.subview"],
              ElementsAre(SelfTestResult::Crashed));
  EXPECT_THAT(results["Renamed on memref.load"],
              ElementsAre(SelfTestResult::Missing));
  for (StringRef hook : {"the folder on arith.maxsi", "the folder on llvm.fadd",
                         "CmpIExtUI on arith.cmpi"})
    EXPECT_THAT(results[hook.str()], ElementsAre(SelfTestResult::Passed))
        << hook.str();
}

} // namespace
} // namespace mlir::ext::test
