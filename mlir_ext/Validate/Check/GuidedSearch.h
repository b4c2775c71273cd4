//===- GuidedSearch.h - Steers inputs by what runs compare ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_CHECK_GUIDEDSEARCH_H
#define MLIR_EXT_VALIDATE_CHECK_GUIDEDSEARCH_H

#include "mlir_ext/Validate/Interpreter/Input.h"
#include "mlir_ext/Validate/Interpreter/Trace.h"
#include "llvm/ADT/SmallPtrSet.h"

#include <deque>

namespace mlir::ext::detail {

/// A run of both versions that was compared.
struct Sample {
  Input input;
  Trace trace;
  int64_t numSteps = 0;
};

/// A number of an input that the search may move.
struct Variable {
  enum class Kind : uint8_t { Integer, Size, IntegerFill, FloatFill };
  Kind kind;
  /// Into `Input::numbers`, or for a fill the argument.
  size_t index;
  unsigned width;
  /// The value at which a fill starts, and its largest magnitude.
  int64_t start = 0;
  int64_t limit = INT64_MAX;
  /// The fills at the ends of its type.
  Indices corners = {};
};

/// What the searches in earlier versions have done. A site has the same key in
/// each version that leaves its op alone.
struct SearchMemory {
  /// The sites that were given up, each with the input that was too long.
  DenseMap<uint64_t, std::optional<Input>> hopeless;
  DenseSet<uint64_t> known;
};

/// Looks for inputs on which the two sides of each comparison are equal, and
/// one apart. It takes their distance as a function of one variable at a time,
/// and finds its zero by the secant method and by bisection.
class GuidedSearch {
public:
  enum class Reply : uint8_t { Compared, Undefined, TooLong, Stop };
  /// Runs both versions on `sample.input`, and fills in the rest. An input that
  /// `isAimed` at an edge is worth more steps than one that only feels its way.
  using Probe = function_ref<Reply(Sample &sample, bool isAimed)>;

  /// `probe` adds to `seen` all that it compares.
  GuidedSearch(ArrayRef<Variable> variables, std::deque<Sample> samples,
               const Trace &seen, Probe probe, SearchMemory &memory)
      : variables(variables), samples(std::move(samples)), seen(seen),
        probe(probe), memory(memory) {}

  void run();

  /// The ops that would turn on an input that is too long to run.
  llvm::MapVector<Operation *, Input> blocked;
  /// Those that have been tried in every way.
  DenseSet<Operation *> exhausted;

private:
  /// The variable, and the site that it is to turn.
  struct Aim {
    Site site;
    const Sample *base;
    const Variable *variable;
  };
  struct Point {
    int64_t value;
    Wide distance;
  };

  /// Null unless the input was compared.
  const Sample *tryInput(const Input &input, bool isAimed, Reply &reply);
  const Sample *tryValue(const Aim &aim, Wide value, bool isAimed);
  std::optional<Point> measure(const Aim &aim, Wide value, bool isAimed = true);
  std::optional<Point> bisect(const Aim &aim, Point near, Point far);
  std::optional<Point> followSlope(const Aim &aim, Point first, Point second);
  std::optional<Point> flipBits(const Aim &aim, Point point);
  /// The runs at the edge and beside it, or none.
  SmallVector<const Sample *> findEdge(const Aim &aim);

  SmallVector<const Sample *> pickBases(Site site);
  SmallVector<const Variable *> orderVariables(Site site) const;
  void pursue(Site site);
  void varyHighBits(Site site);
  /// A run like `base` in which `site` has a class among `wanted`, or else
  /// `base`. It moves a variable that is not `used`, and adds it there.
  const Sample *turn(Site site, uint8_t wanted, const Sample *base,
                     SmallPtrSetImpl<const Variable *> &used);
  void passAllTiles();
  void combine(ArrayRef<Site> sites);

  ArrayRef<Variable> variables;
  /// A deque, as pointers into it have to last.
  std::deque<Sample> samples;
  size_t numGiven = samples.size();
  const Trace &seen;
  Probe probe;
  SearchMemory &memory;
  DenseMap<uint64_t, std::pair<const Sample *, Reply>> tried;
  bool hasStopped = false;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_CHECK_GUIDEDSEARCH_H
