//===- Seeds.cpp - Cuts files into small programs -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Mutate.h"
#include "mlir_ext/Support/Attributes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::ext::fuzz {
using namespace detail;

/// A larger function takes long to check, and few of its mutants matter.
static constexpr int64_t kMaxOpsInSeed = 300;

OwningOpRef<ModuleOp> parseQuietly(StringRef text, MLIRContext &context) {
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  return parseSourceString<ModuleOp>(text, &context, "program");
}

static void replaceUnknownOps(ModuleOp module) {
  unsigned count = 0;
  module.walk([&](Operation *op) {
    if (op->isRegistered() || op->getNumRegions() != 0 || !op->getNextNode())
      return;
    OpBuilder builder = OpBuilder::atBlockEnd(module.getBody());
    auto callee = func::FuncOp::create(
        builder, op->getLoc(), "unknown" + std::to_string(count++),
        builder.getFunctionType(op->getOperandTypes(), op->getResultTypes()));
    callee.setPrivate();
    builder.setInsertionPoint(op);
    op->replaceAllUsesWith(
        func::CallOp::create(builder, op->getLoc(), callee, op->getOperands()));
    op->erase();
  });
}

std::vector<std::string> extractSeeds(ModuleOp module) {
  std::vector<std::string> seeds;
  SymbolTableCollection tables;
  module.walk([&](func::FuncOp function) {
    llvm::SetVector<Operation *> needed;
    needed.insert(function);
    int64_t numOps = 0;
    for (size_t i = 0; i != needed.size() && numOps <= kMaxOpsInSeed; ++i)
      needed[i]->walk([&](Operation *op) {
        ++numOps;
        getAllAttrs(op).walk([&](SymbolRefAttr name) {
          if (Operation *symbol =
                  tables.lookupNearestSymbolFrom(op, name.getRootReference()))
            needed.insert(symbol);
        });
      });
    if (function.isExternal() || numOps > kMaxOpsInSeed)
      return;
    OwningOpRef<ModuleOp> seed = ModuleOp::create(module.getLoc());
    if (Attribute mark =
            function->getParentOp()->getDiscardableAttr("gpu.container_module"))
      (*seed)->setDiscardableAttr("gpu.container_module", mark);
    for (Operation *symbol : needed)
      seed->push_back(symbol->clone());
    cast<func::FuncOp>(seed->getBody()->front()).setPublic();
    replaceUnknownOps(*seed);
    llvm::raw_string_ostream os(seeds.emplace_back());
    seed->print(os, OpPrintingFlags().useLocalScope());
  });
  return seeds;
}

} // namespace mlir::ext::fuzz
