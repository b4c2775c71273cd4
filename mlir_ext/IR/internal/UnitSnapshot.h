//===- UnitSnapshot.h - A unit as it once was -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_IR_INTERNAL_UNITSNAPSHOT_H
#define MLIR_EXT_IR_INTERNAL_UNITSNAPSHOT_H

#include "mlir_ext/Support/Fingerprint.h"
#include "mlir_ext/Support/Walk.h"

namespace mlir::ext::detail {

/// Tells whether a unit is as it was, in all that a verifier can read of it.
/// The ops that it was taken of may be gone.
class UnitSnapshot {
public:
  /// Takes the unit, and then the ops in it in program order. `header` is
  /// `hashHeader(op)`.
  void add(Operation *op, uint64_t header);
  void clear() {
    addresses.clear();
    hasher = {};
  }
  size_t size() const { return addresses.size(); }

  bool matches(Operation *unit) const;

  /// Fetches what a walk of the unit is about to read, for as long as the unit
  /// is much as it was. A walk would otherwise wait for memory at each op.
  class Prefetcher {
  public:
    explicit Prefetcher(const UnitSnapshot *snapshot) {
      if (snapshot)
        addresses = snapshot->addresses;
    }

    /// Returns whether `op` is among the next ops of the snapshot.
    bool advanceTo(Operation *op) {
      ArrayRef<const void *> fetched = addresses.take_front(kLookAhead);
      size_t passed = llvm::find(fetched, op) - fetched.begin() + 1;
      if (passed > fetched.size())
        return false;
      for (const void *address :
           addresses.drop_front(fetched.size()).take_front(passed))
        prefetchOp(address);
      addresses = addresses.drop_front(passed);
      return true;
    }

  private:
    static constexpr size_t kLookAhead = 24;
    ArrayRef<const void *> addresses;
  };

private:
  /// Of each op, and after the first of a block those of the block and a few of
  /// its arguments.
  std::vector<const void *> addresses;
  Hasher hasher;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_IR_INTERNAL_UNITSNAPSHOT_H
