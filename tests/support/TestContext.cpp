//===- TestContext.cpp - A context that parses and collects diagnostics ---===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tests/support/TestContext.h"

#include "mlir_ext/Validate/AllSemantics.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::ext::test {

TestContext::TestContext(function_ref<void(DialectRegistry &)> extend)
    : MLIRContext(Threading::DISABLED) {
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllSemantics(registry);
  if (extend)
    extend(registry);
  appendDialectRegistry(registry);
  allowUnregisteredDialects();
  getDiagEngine().registerHandler([this](Diagnostic &diagnostic) {
    llvm::raw_string_ostream os(diagnostics);
    os << diagnostic.getLocation() << ": " << diagnostic << "\n";
    for (Diagnostic &note : diagnostic.getNotes())
      os << note << "\n";
  });
}

[[noreturn]] static void reject(const Twine &message) {
  llvm::errs() << message << "\n";
  std::exit(EXIT_FAILURE);
}

Module TestContext::parse(StringRef text) {
  Module module = parseSourceString<ModuleOp>(text, this);
  if (!module)
    reject(diagnostics + text.take_front(8000));
  return module;
}

Module TestContext::parseFile(StringRef path) {
  auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer)
    reject("cannot read " + path + ": " + buffer.getError().message());
  return parse((*buffer)->getBuffer());
}

std::string TestContext::drawValid(function_ref<std::string()> write) {
  for (int tries = 0; tries != 100; ++tries) {
    llvm::SaveAndRestore earlier(diagnostics);
    if (std::string text = write(); parseSourceString<ModuleOp>(text, this))
      return text;
  }
  reject("a generator writes only invalid programs");
}

LogicalResult TestContext::runPasses(ModuleOp module, StringRef pipeline) {
  PassManager passes(this);
  if (failed(parsePassPipeline(pipeline, passes)))
    reject("cannot parse the pipeline " + pipeline);
  return passes.run(module);
}

RewritePatternSet TestContext::getCanonicalizationPatterns() {
  RewritePatternSet patterns(this);
  for (Dialect *dialect : getLoadedDialects())
    dialect->getCanonicalizationPatterns(patterns);
  for (RegisteredOperationName name : getRegisteredOperations())
    name.getCanonicalizationPatterns(patterns, this);
  return patterns;
}

std::string print(Operation *op) {
  std::string text;
  llvm::raw_string_ostream(text) << *op;
  return text;
}

SmallVector<Operation *> findOps(Operation *root, StringRef name) {
  SmallVector<Operation *> found;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->getName().getStringRef() == name)
      found.push_back(op);
  });
  return found;
}

} // namespace mlir::ext::test
