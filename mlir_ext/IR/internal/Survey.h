//===- Survey.h - The checks that know no op --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_IR_INTERNAL_SURVEY_H
#define MLIR_EXT_IR_INTERNAL_SURVEY_H

#include "mlir_ext/IR/internal/OpKinds.h"
#include "mlir_ext/IR/internal/UnitSnapshot.h"

#include "llvm/ADT/DenseSet.h"

namespace mlir::ext::detail {

/// Here a *unit* is any such op, a module too.
inline bool isIsolated(Operation *op) {
  return op->getNumRegions() != 0 &&
         op->hasTrait<OpTrait::IsIsolatedFromAbove>();
}

/// Hashes of signatures, as `addLocalVerifier` defines them.
using SignatureSet = DenseSet<uint64_t>;

/// A call that upstream's verifier would make.
struct Step {
  enum class Kind : uint8_t {
    /// The verifiers that run before those of the ops inside.
    Enter,
    /// Those that run after them.
    Exit,
    /// Both, for an op without regions.
    Whole,
    /// An inner unit.
    Unit
  };

  Operation *op;
  /// 0 unless the op's verifier is local.
  uint64_t signature;
  Kind kind;
};

/// One walk over a unit, but for the contents of inner units. It checks
/// structure, isolation and the order of definitions, and lists what is left to
/// check. It calls no verifier, so it is safe on any IR, and stricter than
/// upstream's where that is simpler.
class Survey {
public:
  Survey(OpKinds &kinds, const SignatureSet &passed)
      : kinds(kinds), passed(passed) {}

  /// False if something looks wrong, in which case the rest is incomplete.
  /// `earlier` only speeds the walk, and may be null.
  bool run(Operation *unit, const UnitSnapshot *earlier);

  /// In upstream's order, without the ops whose signature has passed.
  std::vector<Step> steps;
  /// The first block of each pair has to dominate the second.
  std::vector<std::pair<Block *, Block *>> dominances;
  /// The ops that the enclosing symbol table has to verify.
  std::vector<Operation *> symbolUsers;
  UnitSnapshot snapshot;
  bool hasInnerUnits = false;
  bool hasInnerSymbolTables = false;

private:
  /// An op that the walk is inside of, and where in it.
  struct Frame {
    Operation *holder;
    OpKind kind;
    uint64_t header;
    /// Nothing if the op needs no step.
    std::optional<uint64_t> signature;
    size_t numOuterUnits;
    Region *region = nullptr;
    Block *block = nullptr;
    Operation *current = nullptr;
  };

  bool visit(Operation *op);
  bool enterNextBlock();
  bool checkBlock(const Frame &frame, Block *block);
  bool checkUse(Value value);
  uint64_t hashSignature(Operation *op, const OpKind &kind, uint64_t header);
  void leave();
  void signFunction(Operation *unit);

  OpKinds &kinds;
  const SignatureSet &passed;
  std::vector<Frame> frames;
  /// Each waits for the exit from its parent.
  std::vector<Operation *> innerUnits;
  bool hasSoughtOp = false;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_IR_INTERNAL_SURVEY_H
