//===- SCFOverrides.cpp - Guards for upstream's SCF patterns --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/SCF/SCFOverrides.h"

#include "mlir_ext/Rewrite/RewriteOverride.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::ext::detail {
namespace {
/// `WhileMoveIfDown` redirects only one copy of an `scf.if` result that is
/// forwarded twice. It is right once another pattern has merged the copies.
struct WhileOverride final : OpRewriteOverride {
  bool guards(const Pattern &pattern) const override {
    return pattern.getDebugName().ends_with("::WhileMoveIfDown");
  }

  bool admits(Operation *op) override {
    llvm::SmallDenseSet<Value> forwarded;
    return llvm::all_of(cast<scf::WhileOp>(op).getConditionOp().getArgs(),
                        [&](Value value) {
                          return !value.getDefiningOp<scf::IfOp>() ||
                                 forwarded.insert(value).second;
                        });
  }
};

struct SCFOverrides final : DialectRewriteOverrideInterface {
  using DialectRewriteOverrideInterface::DialectRewriteOverrideInterface;

  std::unique_ptr<OpRewriteOverride>
  createOverride(OperationName name) const override {
    if (name.getTypeID() == TypeID::get<scf::WhileOp>())
      return std::make_unique<WhileOverride>();
    return nullptr;
  }
};
} // namespace

void registerSCFRewriteOverrides(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *, scf::SCFDialect *dialect) {
    dialect->addInterfaces<SCFOverrides>();
  });
}

} // namespace mlir::ext::detail
