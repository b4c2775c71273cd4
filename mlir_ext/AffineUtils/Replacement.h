//===- Replacement.h - Replacements that keep maps valid --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINEUTILS_REPLACEMENT_H
#define MLIR_EXT_AFFINEUTILS_REPLACEMENT_H

#include "mlir_ext/AffineUtils/AppliedMap.h"

#include "mlir/IR/PatternMatch.h"

namespace mlir::ext::detail {

// Whether an affine op is valid depends on where its operands come from, so to
// replace a value with an equal one can break an op far away. Each function
// here checks first, and fails with the IR as it was. There is no unchecked
// way in.

/// A value that exists, or the largest result of a map, which is built only if
/// it is needed.
class NewValue {
public:
  // NOLINTNEXTLINE(google-explicit-constructor)
  NewValue(Value value) : value(value) {}
  static NewValue maxOf(AppliedMap applied);

  /// Whether every op that depends on `replaced` stays valid with this in its
  /// place.
  bool canReplace(Value replaced) const;
  Value build(OpBuilder &builder, Location location) const;

private:
  /// Null if it has to be built.
  Value value;
  AppliedMap applied;
};

inline SmallVector<NewValue> asNewValues(ValueRange values) {
  return {values.begin(), values.end()};
}

struct Substitution {
  Value replaced;
  NewValue replacement;
};

/// Whether the users of `op` stay valid whatever op stands in its place.
bool canReplaceWithAnyOp(Operation *op);

/// Replaces `op` with `results`, which are available before it.
LogicalResult tryReplace(RewriterBase &rewriter, Operation *op,
                         ArrayRef<NewValue> results);

/// Replaces `op` with the ops of `block` and the values that it yields, with
/// `arguments` for those of the block.
LogicalResult tryInline(RewriterBase &rewriter, Operation *op, Block *block,
                        ArrayRef<NewValue> arguments);

/// The general form. It substitutes for block `arguments` inside `op`, and then
/// replaces `op` with what `moveBody` returns, which takes the body elsewhere.
///
/// `sources` says in advance what each result will be: a value that exists, or
/// the old result for that of a new op of the same kind, or null for any other.
LogicalResult tryRestructure(RewriterBase &rewriter, Operation *op,
                             ArrayRef<Substitution> arguments,
                             ArrayRef<Value> sources,
                             function_ref<SmallVector<Value>()> moveBody);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINEUTILS_REPLACEMENT_H
