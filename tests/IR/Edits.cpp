//===- Edits.cpp - Random edits that can be undone ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tests/IR/Edits.h"

#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/Walk.h"

#include "mlir/IR/Builders.h"

namespace mlir::ext::test {

Editor::Editor(Operation *root, detail::Random &random) : random(random) {
  detail::forEachOp(root, [&](Operation *op) {
    positions[op] = ops.size();
    ops.push_back(op);
    namesakes[op->getName()].push_back(op);
  });
}

void Editor::undo() {
  for (; !undos.empty(); undos.pop_back())
    undos.back()();
}

Operation *Editor::pickOther(Operation *op) {
  if (random.chance(25))
    return random.oneOf(ops);
  if (random.chance(35))
    return random.oneOf(namesakes[op->getName()]);
  return ops[std::clamp<int64_t>(static_cast<int64_t>(positions[op]) +
                                     random.between(-8, 8),
                                 0, static_cast<int64_t>(ops.size()) - 1)];
}

Value Editor::pickValue(Operation *op) {
  Operation *other = pickOther(op);
  SmallVector<Value> values(other->getResults());
  for (Region &region : other->getRegions())
    if (!region.empty())
      llvm::append_range(
          values,
          random.oneOf(llvm::make_pointer_range(region))->getArguments());
  return values.empty() ? Value() : random.oneOf(values);
}

void Editor::changeOperands(Operation *op) {
  SmallVector<Value> before(op->getOperands());
  SmallVector<Value> after = before;
  Value value = pickValue(op);
  if (!after.empty() && random.chance(80)) {
    Value &changed =
        after[random.between(0, static_cast<int64_t>(after.size()) - 1)];
    // One of the same type gets past the op's verifier, to the later checks.
    for (int tries = random.chance(70) ? 8 : 0;
         tries != 0 && (!value || value.getType() != changed.getType());
         --tries)
      value = pickValue(op);
    changed = value ? value : changed;
  } else if (!after.empty() && random.chance(50)) {
    after.pop_back();
  } else if (value && op->getNumOperands() != 0) {
    after.push_back(value);
  }
  if (after == before)
    return;
  op->setOperands(after);
  undos.emplace_back([=] { op->setOperands(before); });
}

void Editor::changeType(Operation *op) {
  Value value = pickValue(op);
  Value model = pickValue(op);
  if (!value || !model)
    return;
  undos.emplace_back(
      [value, type = value.getType()]() mutable { value.setType(type); });
  value.setType(model.getType());
}

void Editor::changeAttribute(Operation *op) {
  DictionaryAttr own = detail::getAllAttrs(op);
  DictionaryAttr others = detail::getAllAttrs(pickOther(op));
  Builder builder(op->getContext());
  // The LLVM dialect wants a valid layout in this one, wherever it stands.
  NamedAttribute named = builder.getNamedAttr(
      "llvm.data_layout", builder.getStringAttr(random.oneOf({"e", "?"})));
  if (!others.empty() && random.chance(90))
    named = random.oneOf(others);
  Attribute value = named.getValue();
  if (!own.empty() && random.chance(50)) {
    named = random.oneOf(own);
    value = random.chance(30) ? nullptr : others.get(named.getName());
  }
  StringRef name = named.getName();
  Attribute before = detail::findAttr(op, name);
  detail::putAttr(op, name, value);
  undos.emplace_back([=] { detail::putAttr(op, name, before); });
}

void Editor::changeSuccessor(Operation *op) {
  Block *block = op->getBlock();
  Block *target = pickOther(op)->getBlock();
  if (!block || !target || block->back().getNumSuccessors() == 0)
    return;
  BlockOperand *edge =
      random.oneOf(llvm::make_pointer_range(block->back().getBlockOperands()));
  undos.emplace_back([edge, before = edge->get()] { edge->set(before); });
  edge->set(target);
}

void Editor::changeRegion(Operation *op) {
  Block *block = op->getBlock();
  Value model = pickValue(op);
  if (!block || !model)
    return;
  if (random.chance(50)) {
    block->addArgument(model.getType(), op->getLoc());
    undos.emplace_back(
        [=] { block->eraseArgument(block->getNumArguments() - 1); });
    return;
  }
  Block *added = &block->getParent()->emplaceBlock();
  if (random.chance(70))
    added->push_back(block->back().clone());
  undos.emplace_back([=] { added->erase(); });
}

void Editor::move(Operation *op) {
  Block *block = op->getBlock();
  Operation *target = pickOther(op);
  if (!block || !target->getBlock() || op->isAncestor(target))
    return;
  Operation *next = op->getNextNode();
  if (op->use_empty() && random.chance(30))
    op->remove();
  else
    op->moveBefore(target);
  undos.emplace_back([=] {
    if (op->getBlock())
      op->remove();
    block->getOperations().insert(next ? next->getIterator() : block->end(),
                                  op);
  });
}

void Editor::duplicate(Operation *op) {
  Operation *target = pickOther(op);
  if (!target->getBlock() || !detail::holdsAtMost(op->getRegions(), 50))
    return;
  Operation *copy = OpBuilder(target).clone(*op);
  undos.emplace_back([=] { copy->erase(); });
}

Operation *Editor::edit() {
  for (size_t numBefore = undos.size();;) {
    // Drawing a name first gives the rare ops their turn.
    Operation *op =
        random.oneOf(random.oneOf(llvm::make_pointer_range(namesakes))->second);
    auto change = random.oneOf(
        {&Editor::changeOperands, &Editor::changeOperands, &Editor::changeType,
         &Editor::changeAttribute, &Editor::changeSuccessor,
         &Editor::changeRegion, &Editor::move, &Editor::duplicate});
    (this->*change)(op);
    if (undos.size() != numBefore)
      return op;
  }
}

} // namespace mlir::ext::test
