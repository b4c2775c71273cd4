//===- Edits.h - Random edits that can be undone ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_TESTS_IR_EDITS_H
#define MLIR_EXT_TESTS_IR_EDITS_H

#include "mlir_ext/Support/Random.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/MapVector.h"

#include <functional>

namespace mlir::ext::test {

/// Edits a program in place, as a faulty pass might. Most edits make it
/// invalid.
class Editor {
public:
  Editor(Operation *root, detail::Random &random);
  ~Editor() { undo(); }

  /// Returns the op that was edited.
  Operation *edit();
  /// Takes back all edits.
  void undo();

private:
  /// Often near `op` or like it, as such edits are the hardest to tell.
  Operation *pickOther(Operation *op);
  Value pickValue(Operation *op);

  // Each does nothing if it does not fit `op`.
  void changeOperands(Operation *op);
  void changeType(Operation *op);
  void changeAttribute(Operation *op);
  void changeSuccessor(Operation *op);
  void changeRegion(Operation *op);
  void move(Operation *op);
  void duplicate(Operation *op);

  detail::Random &random;
  std::vector<Operation *> ops;
  DenseMap<Operation *, size_t> positions;
  llvm::MapVector<OperationName, SmallVector<Operation *>> namesakes;
  std::vector<std::function<void()>> undos;
};

} // namespace mlir::ext::test

#endif // MLIR_EXT_TESTS_IR_EDITS_H
