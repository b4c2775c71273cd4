//===- Fingerprint.h - Hashes that tell if IR changed -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_FINGERPRINT_H
#define MLIR_EXT_SUPPORT_FINGERPRINT_H

#include "mlir/IR/Operation.h"

namespace mlir::ext::detail {

/// An order-dependent 64-bit hash of words.
class Hasher {
public:
  Hasher &add(uint64_t word) {
    constexpr uint64_t multiplier = 0x9E3779B97F4A7C15;
    auto product = static_cast<__uint128_t>(state ^ word) * multiplier;
    state =
        static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
    return *this;
  }
  Hasher &add(const void *pointer) {
    return add(reinterpret_cast<uintptr_t>(pointer));
  }
  uint64_t get() const { return state; }

private:
  uint64_t state = 0x243F6A8885A308D3;
};

/// Hashes the name, attributes, properties and result types of `op`.
uint64_t hashHeader(Operation *op);

/// Hashes `op` as it is in memory, with its blocks but not the ops in them.
uint64_t fingerprintOp(Operation *op);

/// The same for `root` and everything in it: a quicker `OperationFingerPrint`.
uint64_t fingerprintTree(Operation *root);

struct Shape {
  /// Equal for equal IR, even if its ops were created anew.
  uint64_t hash = 0;
  int64_t numOps = 0;
  unsigned depth = 0;
};

/// Measures the ops in `regions`. The hash also covers `holder`, if there is
/// one, apart from its regions.
Shape measureShape(MutableArrayRef<Region> regions,
                   Operation *holder = nullptr);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_FINGERPRINT_H
