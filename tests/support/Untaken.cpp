//===- Untaken.cpp - Code whose facts must not get out --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tests/support/Untaken.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::ext::test {
using ext::detail::Random;

static SmallVector<Value> getArguments(func::FuncOp function, Type type) {
  return llvm::filter_to_vector(
      ValueRange(function.getArguments()).drop_back(),
      [&](Value argument) { return argument.getType() == type; });
}

/// An argument, or a small number of either sign, that is hidden from the
/// verifier.
static Value buildOther(OpBuilder &builder, func::FuncOp function, Type type,
                        Random &random) {
  SmallVector<Value> arguments = getArguments(function, type);
  if (!type.isIntOrIndex() || (!arguments.empty() && random.chance(65)))
    return random.oneOf(arguments);
  auto constant = [&](int64_t number) {
    return arith::ConstantOp::create(builder, function.getLoc(),
                                     builder.getIntegerAttr(type, number));
  };
  Value minuend = constant(random.between(0, 3));
  return arith::SubIOp::create(builder, function.getLoc(), minuend,
                               constant(random.between(0, 3)));
}

static bool isNumber(Type type) {
  return type.isIndex() ||
         (type.isSignlessInteger() && type.getIntOrFloatBitWidth() > 2);
}

static void replaceOperands(func::FuncOp function, Random &random,
                            int percent) {
  SmallVector<OpOperand *> uses;
  function.walk([&](Operation *op) {
    for (OpOperand &use : op->getOpOperands())
      if (isNumber(use.get().getType()) && random.chance(percent))
        uses.push_back(&use);
  });
  OpBuilder builder = OpBuilder::atBlockBegin(&function.front());
  for (OpOperand *use : uses)
    use->set(buildOther(builder, function, use->get().getType(), random));
}

static void makeUntaken(func::FuncOp function, Random &random) {
  Location location = function.getLoc();
  Block &body = function.front();
  OpBuilder builder(body.getTerminator());
  Value isTaken = body.addArgument(builder.getI1Type(), location);
  body.getTerminator()->setOperands({});
  function.setType(builder.getFunctionType(body.getArgumentTypes(), {}));
  function.removeArgAttrsAttr();
  function.removeResAttrsAttr();
  bool branches = random.chance(75);
  replaceOperands(function, random, branches ? random.oneOf({0, 10, 25}) : 3);

  SmallVector<Operation *> inside;
  SmallVector<Value> values;
  for (Operation &op : body.without_terminator()) {
    inside.push_back(&op);
    for (Value result : op.getResults())
      if (!op.hasTrait<OpTrait::ConstantLike>() &&
          (isNumber(result.getType()) ||
           !getArguments(function, result.getType()).empty()))
        values.push_back(result);
  }
  SmallVector<Value> others;
  for (Value value : values)
    others.push_back(buildOther(builder, function, value.getType(), random));
  SmallVector<Value> results;
  if (branches) {
    auto yield = [&](ValueRange yielded) {
      return [=](OpBuilder &at, Location) {
        scf::YieldOp::create(at, location, yielded);
      };
    };
    auto branch = scf::IfOp::create(builder, location, isTaken, yield(values),
                                    yield(others));
    for (Operation *op : inside)
      op->moveBefore(branch.thenYield());
    results = branch.getResults();
  } else {
    for (auto [value, other] : llvm::zip(values, others))
      results.push_back(
          arith::SelectOp::create(builder, location, isTaken, value, other));
  }

  SymbolTable symbols(function->getParentOp());
  for (Value result : results) {
    SmallVector<Value> met = {result};
    llvm::append_range(met, getArguments(function, builder.getIndexType()));
    if (isNumber(result.getType()) && !result.getType().isIndex())
      llvm::append_range(met, getArguments(function, result.getType()));
    auto callee = func::FuncOp::create(
        location, "meet",
        builder.getFunctionType(ValueRange(met).getTypes(), {}));
    callee.setPrivate();
    symbols.insert(callee);
    func::CallOp::create(builder, location, callee, met);
  }
}

void makeUntaken(ModuleOp module, Random &random) {
  module.getContext()->loadDialect<arith::ArithDialect, scf::SCFDialect>();
  for (func::FuncOp function : llvm::to_vector(module.getOps<func::FuncOp>()))
    if (function.isPublic() && function.getBody().hasOneBlock() &&
        function.symbolKnownUseEmpty(module))
      makeUntaken(function, random);
}

} // namespace mlir::ext::test
