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
#include <cstring>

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
  if (auto complex = dyn_cast<ComplexType>(type)) {
    auto [real, imaginary] = splitComplex(scalar);
    return "(" + describe(real, complex.getElementType()) + ", " +
           describe(imaginary, complex.getElementType()) + ")";
  }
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

static bool allows(const Scalar &before, const Scalar &after, Type type,
                   const Tolerance &tolerance) {
  // Fresh memory is arbitrary, and upstream's passes take it for poison.
  if (before.state != State::Defined &&
      (before.isPoison() || before.definedBits == 0))
    return true;
  if (after.isPoison() || before.bits.getBitWidth() != after.bits.getBitWidth())
    return false;
  if (before.state == State::Arbitrary)
    return ((before.bits ^ after.bits).zextOrTrunc(32) & before.definedBits) ==
           0;
  if (before.bits == after.bits)
    return true;
  if (auto complex = dyn_cast<ComplexType>(type))
    return llvm::all_of_zip(splitComplex(before), splitComplex(after),
                            [&](const Scalar &was, const Scalar &is) {
                              return allows(was, is, complex.getElementType(),
                                            tolerance);
                            });
  if (!isa<FloatType>(type))
    return false;
  double was = toDouble(before.bits, type);
  double is = toDouble(after.bits, type);
  if (!std::isfinite(was))
    return tolerance.isFiniteOnly || (std::isnan(was) && std::isnan(is));
  // The rewritten program may round otherwise, but not much worse.
  double worst = 3 * before.errorBound;
  double own = after.state == State::Arbitrary
                   ? worst
                   : std::min(after.errorBound, worst);
  double slack =
      std::max(tolerance.share * std::max(std::abs(was), tolerance.floor),
               tolerance.shareOfTypical * std::abs(was));
  return before.errorBound + slack != 0 &&
         std::abs(was - is) <= before.errorBound + own + slack;
}

/// A quick test that reads only the elements that have been written.
static bool hasOnlyAllowedWrites(const Array &before, const Array &after,
                                 Type type, const Tolerance &tolerance) {
  const Storage &was = *before.storage;
  const Storage &is = *after.storage;
  // Where most of a fresh buffer was never written, only the rest counts.
  if (isWholeStorage(before) && !was.initializer.compute &&
      allows(was.initializer.uniform, Scalar(), type, tolerance))
    return was.allWritten([&](int64_t position) {
      return allows(was.read(position),
                    peek(after, delinearize(position, before.sizes)), type,
                    tolerance);
    });
  if (before.strides != after.strides || before.offset != after.offset ||
      before.base != after.base || before.viewedWidth || after.viewedWidth ||
      was.size != is.size || is.isFreed)
    return false;
  if (was.memory || is.memory)
    return was.memory && is.memory && was.cellBytes == is.cellBytes &&
           std::memcmp(was.memory, is.memory, was.getNumBytes()) == 0;
  bool isFilledAlike =
      was.initializer.compute
          ? is.initializer.compute && was.initializer.key == is.initializer.key
          : allows(was.initializer.uniform,
                   is.initializer.compute ? Scalar() : is.initializer.uniform,
                   type, tolerance);
  auto isAllowed = [&](int64_t position) {
    return allows(was.read(position), is.read(position), type, tolerance);
  };
  return isFilledAlike && was.allWritten(isAllowed) && is.allWritten(isAllowed);
}

/// Visits about a thousand of the floats in `seen`, evenly spread.
static void sampleFloats(const Observation &seen,
                         function_ref<void(double)> visit) {
  Type type = getScalarType(seen.type);
  auto visitScalar = [&](const Scalar &scalar) {
    if (scalar.isPoison())
      return;
    if (isa<FloatType>(type))
      visit(toDouble(scalar.bits, type));
    else if (auto complex = dyn_cast<ComplexType>(type))
      for (const Scalar &part : splitComplex(scalar))
        visit(toDouble(part.bits, complex.getElementType()));
  };
  if (!seen.datum.array)
    return visitScalar(seen.datum.scalar);
  Array array = getScalars(seen);
  int64_t count = countElements(array.sizes);
  for (int64_t i = 0; i < count; i += (count / 1000) | 1)
    visitScalar(peek(array, delinearize(i, array.sizes)));
}

bool isMostlyNotFinite(const Outcome &outcome) {
  auto isSpoilt = [](const Observation &seen) {
    int64_t balance = 0;
    sampleFloats(seen, [&](double x) { balance += std::isfinite(x) ? -9 : 1; });
    return balance > 0;
  };
  return llvm::any_of(outcome.results, isSpoilt) ||
         llvm::any_of(outcome.memory, isSpoilt) ||
         llvm::any_of(outcome.effects, [&](const Effect &effect) {
           return llvm::any_of(effect.values, isSpoilt);
         });
}

/// The same for any order of the elements. Nothing unless all are exact.
static std::optional<uint64_t> hashInAnyOrder(const Observation &seen) {
  uint64_t sum = 0;
  if (!seen.datum.array)
    return std::nullopt;
  Array array = getScalars(seen);
  for (int64_t i = countElements(array.sizes); i-- != 0;) {
    Scalar element = peek(array, delinearize(i, array.sizes));
    if (element.state != State::Defined || element.errorBound != 0)
      return std::nullopt;
    sum += llvm::hash_value(element.bits);
  }
  return sum;
}

static Difference makeUndecided(const Twine &why) {
  return {why.str(), "", "", /*isUndecided=*/true};
}

namespace {
class Refinement {
public:
  explicit Refinement(const Tolerance &tolerance) : given(tolerance) {}

  std::optional<Difference> compare(const Observation &before,
                                    const Observation &after,
                                    ArrayRef<Observation> others = {});
  std::optional<Difference> compareMemory(ArrayRef<Observation> before,
                                          ArrayRef<Observation> after,
                                          ArrayRef<Outcome> others = {});
  std::optional<Difference> compare(ArrayRef<Effect> before,
                                    ArrayRef<Effect> after);

  /// The first thing that could be neither blamed nor excused.
  std::optional<Difference> undecided;

private:
  Tolerance getTolerance(const Observation &before) const;
  std::optional<Difference> compareArrays(const Observation &before,
                                          const Observation &after,
                                          ArrayRef<Observation> others);
  /// Whether `is` is right for `was`, or else open in `others`.
  bool excuses(const Scalar &was, const Scalar &is, ArrayRef<Scalar> others,
               const Observation &where, const Tolerance &tolerance);
  bool allows(const Effect &before, const Effect &after);
  bool isPermutation(ArrayRef<Effect> before, ArrayRef<Effect> after);

  Tolerance given;
};
} // namespace

Tolerance Refinement::getTolerance(const Observation &before) const {
  Tolerance tolerance = given;
  if (given.shareOfTypical == 0)
    return tolerance;
  double sum = 0;
  double count = 0;
  sampleFloats(before, [&](double x) {
    sum += std::isfinite(x) ? std::abs(x) : 0;
    ++count;
  });
  double slack = std::max(given.share * given.floor,
                          given.shareOfTypical * sum / std::max(count, 1.0));
  tolerance.share = std::max(given.share, given.shareOfTypical);
  tolerance.floor = slack / tolerance.share;
  return tolerance;
}

bool Refinement::excuses(const Scalar &was, const Scalar &is,
                         ArrayRef<Scalar> others, const Observation &where,
                         const Tolerance &tolerance) {
  Type type = getScalarType(where.type);
  auto isRightFor = [&](const Scalar &one) {
    return detail::allows(one, is, type, tolerance);
  };
  if (isRightFor(was) || llvm::any_of(others, isRightFor))
    return true;
  if (llvm::all_of(others, [&](const Scalar &other) {
        return detail::allows(was, other, type, tolerance);
      }))
    return false;
  if (!undecided)
    undecided = makeUndecided(where.label + " varies from run to run of the "
                                            "original");
  return true;
}

std::optional<Difference>
Refinement::compareArrays(const Observation &before, const Observation &after,
                          ArrayRef<Observation> others) {
  Type type = getScalarType(before.type);
  Tolerance tolerance = getTolerance(before);
  Array was = getScalars(before);
  Array is = getScalars(after);
  int64_t count = countElements(was.sizes);
  if (count == 0 || hasOnlyAllowedWrites(was, is, type, tolerance))
    return std::nullopt;
  auto arrays = llvm::map_to_vector(others, getScalars);
  Indices indices(was.sizes.size(), 0);
  for (int64_t i = 0; i != count; ++i, advance(indices, was.sizes)) {
    if (i == kMaxWrittenScalars && !was.storage->memory) {
      undecided = makeUndecided(before.label + " is too large");
      return std::nullopt;
    }
    Scalar expected = peek(was, indices);
    Scalar actual = peek(is, indices);
    auto elements = llvm::map_to_vector<0>(
        arrays, [&](const Array &other) { return peek(other, indices); });
    if (!excuses(expected, actual, elements, before, tolerance))
      return Difference{before.label + " at [" +
                            describeIndices(indices, ", ") + "], which was " +
                            describe(expected, type) + " and is " +
                            describe(actual, type),
                        describe(before), describe(after)};
  }

  // Threads that take turns at the slots of an array only shuffle it.
  std::optional<uint64_t> contents;
  if (others.size() > 1 && undecided)
    contents = hashInAnyOrder(before);
  auto isShuffle = [&](const Observation &other) {
    return hashInAnyOrder(other) == contents;
  };
  if (contents && llvm::all_of(others, isShuffle) && !isShuffle(after))
    return Difference{before.label + ", in any order of its elements",
                      describe(before), describe(after)};
  return std::nullopt;
}

std::optional<Difference> Refinement::compare(const Observation &before,
                                              const Observation &after,
                                              ArrayRef<Observation> others) {
  auto differ = [&](const Twine &where = "") {
    return Difference{(before.label + where).str(), describe(before),
                      describe(after)};
  };
  Type type = getScalarType(before.type);
  Type itsType = getScalarType(after.type);
  if (type != itsType && !(type.isIntOrIndex() && itsType.isIntOrIndex()))
    return differ("'s type");
  if (!before.datum.array) {
    auto scalars = llvm::map_to_vector(
        others, [](const Observation &other) { return other.datum.scalar; });
    if (excuses(before.datum.scalar, after.datum.scalar, scalars, before,
                given))
      return std::nullopt;
    return differ();
  }

  if (before.datum.array->storage->isFreed) {
    // The caller counts on an argument being freed.
    bool leaks = after.datum.array && !after.datum.array->storage->isFreed &&
                 StringRef(before.label).starts_with("argument");
    return leaks ? std::optional(differ()) : std::nullopt;
  }
  auto hasItsShape = [&](const Observation &other) {
    return other.datum.array &&
           getScalars(other).sizes == getScalars(before).sizes;
  };
  if (!llvm::all_of(others, hasItsShape)) {
    undecided = makeUndecided("the shape of " + before.label + " varies");
    return std::nullopt;
  }
  if (!hasItsShape(after))
    return differ("'s shape");
  return compareArrays(before, after, others);
}

/// A global that has not been written is missing from `memory`.
static Observation findLike(Observation wanted, ArrayRef<Observation> memory) {
  for (const Observation &one : memory)
    if (one.label == wanted.label)
      return one;
  Array array = *wanted.datum.array;
  array.storage = std::make_shared<Storage>(*array.storage);
  array.storage->forgetWrites();
  wanted.datum = array;
  return wanted;
}

std::optional<Difference>
Refinement::compareMemory(ArrayRef<Observation> before,
                          ArrayRef<Observation> after,
                          ArrayRef<Outcome> others) {
  llvm::StringSet<> done;
  for (const Observation &written :
       llvm::concat<const Observation>(before, after)) {
    if (!done.insert(written.label).second)
      continue;
    // Of native code we have only what has changed.
    auto isThis = [&](const Observation &one) {
      return one.label == written.label;
    };
    if (bool wasWritten = llvm::any_of(before, isThis);
        written.datum.array->storage->memory &&
        wasWritten != llvm::any_of(after, isThis))
      return Difference{written.label,
                        wasWritten ? describe(written) : "as it was",
                        wasWritten ? "as it was" : describe(written)};
    auto alike = llvm::map_to_vector<0>(others, [&](const Outcome &other) {
      return findLike(written, other.memory);
    });
    if (auto difference =
            compare(findLike(written, before), findLike(written, after), alike))
      return difference;
  }
  return std::nullopt;
}

static std::string describe(ArrayRef<Effect> effects, size_t index) {
  if (index >= effects.size())
    return "nothing more";
  auto values = llvm::map_range(
      effects[index].values, [](const auto &value) { return describe(value); });
  std::string text = effects[index].name + "(" + llvm::join(values, ", ") + ")";
  for (const Observation &global : effects[index].globals)
    text += ", with " + global.label + " = " + describe(global);
  return text;
}

bool Refinement::allows(const Effect &before, const Effect &after) {
  return before.name == after.name &&
         llvm::all_of_zip(before.values, after.values,
                          [&](const Observation &was, const Observation &is) {
                            return !compare(was, is);
                          }) &&
         !compareMemory(before.globals, after.globals);
}

/// Whether `after` holds the effects of `before` in some order.
bool Refinement::isPermutation(ArrayRef<Effect> before,
                               ArrayRef<Effect> after) {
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

std::optional<Difference> Refinement::compare(ArrayRef<Effect> before,
                                              ArrayRef<Effect> after) {
  for (size_t i = 0; i != std::max(before.size(), after.size()); ++i) {
    if (i < before.size() && i < after.size() && allows(before[i], after[i]))
      continue;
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

std::optional<Difference> findDifference(const Outcome &before,
                                         const Outcome &after,
                                         const Tolerance &tolerance,
                                         ArrayRef<Outcome> others) {
  assert(before.isDefined() && "an undefined run allows anything");
  if (llvm::any_of(others, [&](const Outcome &other) {
        return other.ending != before.ending ||
               other.results.size() != before.results.size();
      }))
    return makeUndecided("the end of the original varies from run to run");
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

  Refinement refinement(tolerance);
  if (auto difference = refinement.compare(before.effects, after.effects)) {
    if (llvm::none_of(others, [&](const Outcome &other) {
          return refinement.compare(before.effects, other.effects).has_value();
        }))
      return difference;
    refinement.undecided = makeUndecided("the effects of the original vary");
  }
  for (auto [index, was, is] : llvm::zip(llvm::seq(before.results.size()),
                                         before.results, after.results)) {
    SmallVector<Observation, 0> alike;
    for (const Outcome &other : others)
      alike.push_back(other.results[index]);
    if (auto difference = refinement.compare(was, is, alike))
      return difference;
  }
  if (auto difference =
          refinement.compareMemory(before.memory, after.memory, others))
    return difference;
  return refinement.undecided;
}

} // namespace mlir::ext::detail
