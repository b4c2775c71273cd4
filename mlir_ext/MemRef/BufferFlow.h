//===- BufferFlow.h - Where buffers come from and go to ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_MEMREF_BUFFERFLOW_H
#define MLIR_EXT_MEMREF_BUFFERFLOW_H

#include "mlir/IR/Operation.h"
#include "mlir/IR/SymbolTable.h"

namespace mlir::ext::detail {

/// The buffer that a memref is, or is a view of.
struct Origin {
  enum class Kind : uint8_t { Allocation, Argument, Global, Unknown };
  Kind kind;
  Value value;
  /// Whether a view on the way states a shape of its own, which may reach past
  /// the buffer.
  bool isReinterpreted = false;
};

/// What may have happened to a buffer, besides plain reads and writes.
enum class Exposure : uint8_t {
  None,
  /// It may have been freed, or a callee may have kept its address.
  Kept,
  /// Anything: a pointer to it may exist, or a task or a DMA may be using it.
  Unknown,
};

/// Follows buffers through views and, if the root holds functions, through
/// calls. A caller that it cannot see may pass any views of one buffer.
///
/// `llvm.noalias` promises that an argument has all the elements of its shape,
/// and that those that the call uses are its own. `assumesNoAlias` promises
/// that of all that unseen callers pass, and that no other thread uses any part
/// of a buffer.
class BufferFlow {
public:
  explicit BufferFlow(Operation *root, bool assumesNoAlias = false);

  Origin findOrigin(Value memref);

  /// Whether it is an argument of which an unseen caller has promised nothing.
  bool mayBeKnownOutside(Origin origin, Operation *op) const;

  /// Whether the shape of a memref may have elements that its buffer lacks.
  bool mayLackElements(Origin origin, Operation *op) const;

  /// Whether code that is not seen may be storing to some of its elements.
  bool mayBeShared(Origin origin, Operation *op);

  /// Whether the buffer may be a global, which may be in read-only memory.
  bool mayBeGlobal(Origin origin, Operation *op) const;

  /// Of `origin`, by the time that `op` ends, apart from what `op` itself does
  /// with it as an operand.
  Exposure getExposure(Origin origin, Operation *op);

  /// Whether other threads may be running the code around `op`.
  bool mayRunInParallel(Operation *op) const;

  /// Whether the function of `argument` is referred to.
  bool hasCallers(Origin argument) const;
  bool mayGetOverlappingArguments(Operation *op) const;

  /// Whether the callee is known to have no body.
  bool callsExternalFunction(Operation *call);

private:
  struct Escape {
    Operation *op;
    Exposure exposure;
  };
  /// What the callers of a function may do.
  struct Callers {
    bool passOverlapping = false;
    bool runInParallel = false;
    bool passGlobal = false;
    bool passPartial = false;
    bool passShared = false;
    Exposure exposure = Exposure::None;

    /// Returns whether `other` added anything.
    bool merge(const Callers &other);
  };

  Callers getCallers(Operation *op) const;
  /// Whether the function around `op` has callers that may do anything.
  bool hasUnseenCallers(Operation *op) const;
  Callers describeCall(Operation *user);
  Operation *findCallee(Operation *call);
  Exposure getExposureByCall(OpOperand &argument);
  Exposure getExposureOfGlobal(Value global);
  static void keepEarliest(SmallVectorImpl<Escape> &all, Block *block);
  /// The earliest of each kind. Invalid after the next call.
  ArrayRef<Escape> getEscapes(Value origin);

  Operation *root;
  bool assumesNoAlias;
  SymbolTableCollection symbolTables;
  /// By the name of the function.
  DenseMap<StringAttr, Callers> callers;
  /// By view, its buffer and whether that is reinterpreted.
  DenseMap<Value, std::pair<Value, bool>> viewedBuffers;
  DenseMap<Value, SmallVector<Escape, 1>> escapes;
  /// By name; the null name stands for all globals.
  std::optional<DenseMap<StringAttr, Exposure>> globalExposures;
  unsigned callDepth = 0;
};

/// Some memrefs that are in use at one op, sorted by origin, so that asking
/// about each takes constant time.
class OverlapSet {
public:
  OverlapSet(BufferFlow &flow, Operation *op, ArrayRef<Value> memrefs);

  /// Whether `memref` may share an element with one of them. If it `isMember`,
  /// that has to be another.
  bool overlaps(Value memref, bool isMember) const;

private:
  const void *getKey(Origin origin) const;
  unsigned count(Origin::Kind kind) const {
    return numOfKind[static_cast<size_t>(kind)];
  }

  BufferFlow &flow;
  Operation *op;
  bool argumentsOverlap;
  DenseMap<const void *, unsigned> numWithKey;
  std::array<unsigned, 4> numOfKind{};
  /// The arguments that are not `llvm.noalias`.
  unsigned numPlainArguments = 0;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_MEMREF_BUFFERFLOW_H
