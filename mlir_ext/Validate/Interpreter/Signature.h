//===- Signature.h - Calls across a change of type --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_INTERPRETER_SIGNATURE_H
#define MLIR_EXT_VALIDATE_INTERPRETER_SIGNATURE_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir_ext/Validate/Machine.h"

namespace mlir::ext::detail {

/// The same kind of type for a function of any dialect.
FunctionType getSignature(Operation *function);

using Callee = function_ref<Data(ArrayRef<Datum>)>;

/// How a caller that knows one type of a function calls it once a pass has
/// given it another:
///
///   (tensor<4xf32>) -> tensor<4xf32>
///   (memref<4xf32>) -> memref<4xf32>       buffers, perhaps in another layout
///   (memref<4xf32>, memref<4xf32>) -> ()   an out-parameter
///   (ptr, ptr) -> ()                       descriptors or bare pointers
struct Binding {
  /// For a result, beside the number of the argument that it has become.
  enum : int8_t { Returned = -1, OutParameter = -2 };

  /// `aliases` has for each result the argument that it is known to be, or a
  /// negative number. Returns nothing if the types do not correspond.
  static std::optional<Binding> find(FunctionType from, FunctionType to,
                                     unsigned indexWidth,
                                     ArrayRef<int64_t> aliases = {});

  FunctionType from;
  /// It has buffers as `to` has, but no descriptors yet.
  FunctionType middle;
  FunctionType to;
  /// One for each result of `from`.
  Indices places;
};

/// Calls `callee`, which has the last type, with arguments of the first.
/// `expected` has the results of another run, for the sizes of out-parameters.
Data callThrough(Machine &machine, ArrayRef<Binding> bindings,
                 ArrayRef<Datum> arguments, ArrayRef<Datum> expected,
                 Callee callee);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_INTERPRETER_SIGNATURE_H
