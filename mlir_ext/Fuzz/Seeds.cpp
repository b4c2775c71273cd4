//===- Seeds.cpp - Cuts files into small programs -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Seeds.h"

#include "mlir_ext/Fuzz/Mutate.h"
#include "mlir_ext/Support/Attributes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::ext::fuzz {
using namespace detail;

/// A larger function takes long to check, and few of its mutants matter.
static constexpr int64_t kMaxOpsInSeed = 300;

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

std::vector<std::string> getOwnSeeds(MLIRContext &context,
                                     SmallVectorImpl<StringRef> &rejected) {
  static const std::vector<std::pair<StringRef, StringRef>> files = {
#include "mlir_ext/Fuzz/SeedFiles.inc"
  };
  std::vector<std::string> seeds;
  for (auto [name, text] : files) {
    // What not every release has stands in a part of its own.
    for (StringRef part : llvm::split(text, "// -----")) {
      if (OwningOpRef<ModuleOp> module = parseQuietly(part, context))
        llvm::append_range(seeds, extractSeeds(*module));
      else
        rejected.push_back(name);
    }
  }
  return seeds;
}

} // namespace mlir::ext::fuzz
