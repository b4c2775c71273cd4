//===- LocalVerifier.h - Ops that need verifying once -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_IR_LOCALVERIFIER_H
#define MLIR_EXT_IR_LOCALVERIFIER_H

#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/Operation.h"

namespace mlir::ext {

/// Picks some of the ops of one name. It gets ops that may be invalid.
using LocalCondition = bool (*)(Operation *);

/// Declares that the verifier of `opName`, a string that outlives the context,
/// reads only the signature of an op. That goes for its traits and interfaces
/// too. A `Verifier` then skips an op if one with its signature has passed.
///
/// The *header* of an op is its name, properties, attributes, operand types and
/// result types. Its *signature* consists of
/// - its header, and whether it is the last op of its block;
/// - the name of its parent, or for a terminator the header of its parent;
/// - the argument types of its successors;
/// - its regions and their blocks, each with its argument types and the header
///   of its last op.
///
/// `opName` may be the name of a whole dialect. With `where`, the declaration
/// holds only for the ops that it is true of.
void addLocalVerifier(DialectRegistry &registry, StringRef opName,
                      LocalCondition where = nullptr);

namespace detail {
/// Nothing if no one has declared the verifier of `name` local, and null if it
/// is so for every op.
std::optional<LocalCondition> findLocalVerifier(OperationName name);

/// The verifier of `llvm.func` walks its body for a few rare ops. In their
/// absence, it may read no more than its header, the name of its parent and the
/// argument types of its entry block.
bool isSoughtByFunction(OperationName name);
bool isLocalFunction(Operation *op);
} // namespace detail

} // namespace mlir::ext

#endif // MLIR_EXT_IR_LOCALVERIFIER_H
