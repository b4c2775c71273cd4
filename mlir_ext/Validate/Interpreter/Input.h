//===- Input.h - One input of a function ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_INTERPRETER_INPUT_H
#define MLIR_EXT_VALIDATE_INTERPRETER_INPUT_H

#include "mlir_ext/Validate/Interpreter/Storage.h"
#include "mlir_ext/Validate/Machine.h"

#include <map>

namespace mlir::ext::detail {

/// The numbers that a program mentions. Its behaviour changes near them.
struct Dictionary {
  static Dictionary collect(ArrayRef<Operation *> roots);

  SmallVector<int64_t> integers;
  SmallVector<double> floats;
};

/// The kind of number in floats, in arrays, and in what external calls return.
enum class Contents : uint8_t {
  /// Small, and different from their neighbours, so that a moved one shows.
  Counting,
  /// From 0 to 3, so that they can serve as indices.
  Small,
  /// Of either sign, and floats are eighths up to 2, so most sums are exact.
  Moderate,
  /// The same, with those of the program's constants that are not large, and
  /// their neighbours.
  Edges,
  /// Of any number of bits up to some that the seed picks. Floats use all
  /// their digits, so a changed rounding shows.
  Spread,
  /// The limits of the type, the program's own constants, and random bits.
  Limits,
  /// The same, with some poison.
  Poisonous
};

/// A number in an input that the search may vary.
struct Parameter {
  enum class Kind : uint8_t { Integer, Size, Rank, Layout };

  Kind kind;
  unsigned width;
};

struct Input {
  /// One for each parameter of the function.
  Indices numbers;
  Contents contents = Contents::Counting;
  /// For an array or a float among the arguments, a value for all its elements.
  /// That of a float is its ordinal.
  std::map<size_t, int64_t> fills;
  /// The memref arguments that share their memory with the others of their
  /// element type, each with the place at which it starts.
  std::map<size_t, int64_t> overlaps;
  /// Every buffer starts at a page, and not just where its type demands.
  bool isWellAligned = false;
  /// No float is a NaN, is infinite, or is near the ends of its type.
  bool isFinite = false;
  /// For all that has no parameter.
  uint64_t seed = 0;
  int64_t vscale = 1;
  std::shared_ptr<const Dictionary> dictionary;
};

/// Each integer argument has a parameter, as has each dynamic part of a type.
SmallVector<Parameter> getParameters(TypeRange arguments, unsigned indexWidth);

/// A pointer from outside stands for a buffer, whose type this gives. It gives
/// any other type as it is.
Type getInputType(Type type);
Data makeArguments(Machine &machine, TypeRange types);

/// A value that comes from outside the program. Each `stream` gives another.
Datum makeForeignValue(Machine &machine, Type type, uint64_t stream);

/// The elements of such a value.
Initializer makeForeignInitializer(Machine &machine, Type type,
                                   uint64_t stream);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_INTERPRETER_INPUT_H
