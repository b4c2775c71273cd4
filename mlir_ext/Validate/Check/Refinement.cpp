//===- Refinement.cpp - Compares the outcomes of two runs -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Check/Refinement.h"

#include "mlir_ext/Validate/Floats.h"
#include "mlir_ext/Validate/Interpreter/Memory.h"
#include "mlir_ext/Validate/Interpreter/RunState.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>

namespace mlir::ext::detail {
using State = Scalar::State;
using Ending = Outcome::Ending;

static Type getScalarType(Type type) {
  return getElementTypeOrSelf(getElementTypeOrSelf(type));
}

static Array getScalars(const Observation &observation) {
  return exposeLanes(*observation.datum.array,
                     getElementTypeOrSelf(observation.type));
}

static Scalar peek(const Array &array, ArrayRef<int64_t> indices) {
  Wide position = getPosition(array, indices);
  return array.storage->isFreed || !isInStorage(array, position)
             ? Scalar()
             : readAt(array, static_cast<int64_t>(position));
}

static std::string describe(const Scalar &scalar, Type type) {
  if (scalar.isPoison())
    return "poison";
  auto real = dyn_cast<FloatType>(type);
  if (!real)
    return scalar.bits.getBitWidth() == 1
               ? scalar.bits.isZero() ? "false" : "true"
               : llvm::toString(scalar.bits, 10, !type.isUnsignedInteger());
  SmallString<24> text;
  APFloat(real.getFloatSemantics(), scalar.bits).toString(text);
  return std::string(text);
}

static std::string describeIndices(ArrayRef<int64_t> numbers,
                                   StringRef separator) {
  return llvm::join(
      llvm::map_range(numbers, [](int64_t one) { return std::to_string(one); }),
      separator);
}

std::string describe(const Observation &observation) {
  Type type = getScalarType(observation.type);
  if (!observation.datum.array)
    return describe(observation.datum.scalar, type);
  Array array = getScalars(observation);
  if (array.storage->isFreed)
    return "a freed buffer";
  constexpr int64_t maxShown = 24;
  int64_t count = countElements(array.sizes);
  std::string text = "[";
  for (int64_t i = 0; i != std::min(count, maxShown); ++i)
    text += (i ? ", " : "") +
            describe(peek(array, delinearize(i, array.sizes)), type);
  text += count > maxShown ? ", ...]" : "]";
  if (!array.sizes.empty())
    text += " of shape " + describeIndices(array.sizes, "x");
  auto memref = dyn_cast<MemRefType>(observation.type);
  if (memref && !memref.getLayout().isIdentity())
    text += ", strides [" + describeIndices(array.strides, ", ") +
            "], offset " + std::to_string(array.offset);
  return text;
}

static bool allows(const Scalar &before, const Scalar &after, Type type) {
  if (before.isPoison() || after.isPoison())
    return before.isPoison();
  if (before.state == State::Arbitrary || before.bits == after.bits)
    return true;
  if (!isa<FloatType>(type))
    return false;
  double was = toDouble(before.bits, type);
  double is = toDouble(after.bits, type);
  if (std::isnan(was) && std::isnan(is))
    return true;
  // The rewritten program may round otherwise, but not much worse.
  double worst = 3 * before.errorBound;
  double own = after.state == State::Arbitrary
                   ? worst
                   : std::min(after.errorBound, worst);
  return before.errorBound != 0 &&
         std::abs(was - is) <= before.errorBound + own;
}

/// A quick test that reads only the elements that have been written.
static bool hasOnlyAllowedWrites(const Array &before, const Array &after,
                                 Type type) {
  const Storage &was = *before.storage;
  const Storage &is = *after.storage;
  if (before.strides != after.strides || before.offset != after.offset ||
      before.base != after.base || before.viewedWidth || after.viewedWidth ||
      was.size != is.size || is.isFreed)
    return false;
  bool isFilledAlike =
      was.initializer.compute
          ? is.initializer.compute && was.initializer.key == is.initializer.key
          : was.initializer.uniform.isPoison() ||
                (!is.initializer.compute &&
                 allows(was.initializer.uniform, is.initializer.uniform, type));
  auto isAllowed = [&](int64_t position) {
    return allows(was.read(position), is.read(position), type);
  };
  return isFilledAlike && was.allWritten(isAllowed) && is.allWritten(isAllowed);
}

static std::optional<Difference> compare(const Observation &before,
                                         const Observation &after,
                                         const Observation *reordered) {
  Type type = getScalarType(before.type);
  auto differ = [&](const Twine &where = "") {
    return Difference{(before.label + where).str(), describe(before),
                      describe(after)};
  };
  if (type != getScalarType(after.type))
    return differ("'s type");
  if (!before.datum.array) {
    const Scalar &was = before.datum.scalar;
    if (allows(was, after.datum.scalar, type) ||
        (reordered && !allows(was, reordered->datum.scalar, type)))
      return std::nullopt;
    return differ();
  }
  Array was = getScalars(before);
  if (was.storage->isFreed) {
    // The caller counts on an argument being freed.
    bool leaks = after.datum.array && !after.datum.array->storage->isFreed &&
                 StringRef(before.label).starts_with("argument");
    return leaks ? std::optional(differ()) : std::nullopt;
  }
  std::optional<Array> other;
  if (reordered && reordered->datum.array)
    other = getScalars(*reordered);
  if (reordered && (!other || other->sizes != was.sizes))
    return std::nullopt;
  if (!after.datum.array || getScalars(after).sizes != was.sizes)
    return differ("'s shape");
  Array is = getScalars(after);
  if (countElements(was.sizes) == 0 || hasOnlyAllowedWrites(was, is, type))
    return std::nullopt;

  Indices indices(was.sizes.size(), 0);
  for (int64_t budget = kMaxWrittenScalars; budget != 0; --budget) {
    Scalar expected = peek(was, indices);
    Scalar actual = peek(is, indices);
    if (!allows(expected, actual, type) &&
        (!other || allows(expected, peek(*other, indices), type)))
      return differ(" at [" + describeIndices(indices, ", ") + "], which was " +
                    describe(expected, type) + " and is " +
                    describe(actual, type));
    if (!advance(indices, was.sizes))
      return std::nullopt;
  }
  return Difference{before.label, "", "", /*isUndecided=*/true};
}

static std::optional<Difference> compare(ArrayRef<Observation> before,
                                         ArrayRef<Observation> after,
                                         ArrayRef<Observation> reordered = {}) {
  for (auto [index, was, is] : llvm::enumerate(before, after))
    if (auto difference = compare(
            was, is, index < reordered.size() ? &reordered[index] : nullptr))
      return difference;
  return std::nullopt;
}

static std::string describe(ArrayRef<Effect> effects, size_t index) {
  if (index >= effects.size())
    return "nothing more";
  auto values = llvm::map_range(
      effects[index].values, [](const auto &value) { return describe(value); });
  return effects[index].name + "(" + llvm::join(values, ", ") + ")";
}

static bool areAlike(const Effect &before, const Effect &after) {
  return before.name == after.name &&
         before.values.size() == after.values.size();
}

static bool allows(const Effect &before, const Effect &after) {
  return areAlike(before, after) && !compare(before.values, after.values);
}

/// Whether `after` holds the effects of `before` in some order.
static bool isPermutation(ArrayRef<Effect> before, ArrayRef<Effect> after) {
  // An effect with poison in it would match others' partners, so it goes last.
  auto isExact = [](const Effect *effect) {
    return llvm::all_of(effect->values, [](const Observation &value) {
      return value.datum.scalar.state == State::Defined;
    });
  };
  auto wanted = llvm::to_vector(llvm::make_pointer_range(before));
  llvm::partition(wanted, isExact);
  auto left = llvm::to_vector(llvm::make_pointer_range(after));
  return llvm::all_of(wanted, [&](const Effect *was) {
    auto *partner = llvm::find_if(
        left, [&](const Effect *is) { return allows(*was, *is); });
    if (partner == left.end())
      return false;
    left.erase(partner);
    return true;
  });
}

static std::optional<Difference> compare(ArrayRef<Effect> before,
                                         ArrayRef<Effect> after) {
  for (size_t i = 0; i != std::max(before.size(), after.size()); ++i) {
    if (i < before.size() && i < after.size() &&
        areAlike(before[i], after[i])) {
      auto difference = compare(before[i].values, after[i].values);
      if (!difference)
        continue;
      if (difference->isUndecided)
        return difference;
    }
    unsigned group = i < before.size() ? before[i].group : 0;
    auto isInGroup = [&](const Effect &one) { return one.group == group; };
    size_t start = llvm::find_if(before, isInGroup) - before.begin();
    ArrayRef<Effect> open = before.drop_front(start).take_while(isInGroup);
    if (group == 0 || start + open.size() > after.size() ||
        !isPermutation(open, after.slice(start, open.size())))
      return Difference{"effect " + std::to_string(i), describe(before, i),
                        describe(after, i)};
    i = start + open.size() - 1;
  }
  return std::nullopt;
}

/// What `written` held before the run.
static Observation undoWrites(Observation written) {
  Array array = *written.datum.array;
  array.storage = std::make_shared<Storage>(array.storage->size,
                                            array.storage->initializer);
  written.datum = array;
  return written;
}

/// A global that a run did not write is missing from its memory.
static Observation findLike(const Observation &wanted, const Outcome &outcome) {
  auto found = llvm::find_if(outcome.memory, [&](const Observation &one) {
    return one.label == wanted.label;
  });
  return found == outcome.memory.end() ? undoWrites(wanted) : *found;
}

std::optional<Difference> findDifference(const Outcome &before,
                                         const Outcome &after,
                                         const Outcome *reordered) {
  assert(before.isDefined() && "an undefined run allows anything");
  if (reordered && reordered->ending != before.ending)
    return std::nullopt;
  // In a parallel loop, another iteration may be the first to stop the run.
  if (before.ending == Ending::Aborted && before.effects.back().group != 0 &&
      after.ending != Ending::Returned)
    return std::nullopt;
  if (!after.isDefined())
    return Difference{"the end of the run",
                      before.ending == Ending::Aborted ? "an assertion fails"
                                                       : "it returns",
                      (after.ending == Ending::Undefined
                           ? "undefined behaviour in " + after.opName + ": "
                           : Twine())
                              .str() +
                          after.reason};
  if (!reordered || !compare(before.effects, reordered->effects))
    if (auto difference = compare(before.effects, after.effects))
      return difference;
  if (before.ending == after.ending)
    if (auto difference = compare(before.results, after.results,
                                  reordered ? ArrayRef(reordered->results)
                                            : ArrayRef<Observation>()))
      return difference;
  for (const Observation &written :
       llvm::concat<const Observation>(before.memory, after.memory)) {
    Observation other = findLike(written, reordered ? *reordered : before);
    if (auto difference =
            compare(findLike(written, before), findLike(written, after),
                    reordered ? &other : nullptr))
      return difference;
  }
  return std::nullopt;
}

} // namespace mlir::ext::detail
