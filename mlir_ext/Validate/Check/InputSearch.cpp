//===- InputSearch.cpp - Finds inputs that are defined --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Check/InputSearch.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir_ext/Validate/Floats.h"
#include "mlir_ext/Validate/Interpreter/Execution.h"
#include "mlir_ext/Validate/Interpreter/Memory.h"

#include <cmath>

namespace mlir::ext::detail {

static int64_t wrap(Wide number, unsigned width) {
  return llvm::SignExtend64(static_cast<uint64_t>(number),
                            std::min(width, 64U));
}

/// Nothing for a type whose values are no numbers of up to 64 bits.
static std::optional<Variable> makeFill(Type element, size_t argument,
                                        unsigned indexWidth, bool isFinite) {
  unsigned width = getScalarWidth(element, indexWidth);
  if (!element.isIntOrIndexOrFloat() || width > 64 || width < 2)
    return std::nullopt;
  auto real = dyn_cast<FloatType>(element);
  if (!real)
    return Variable{Variable::Kind::IntegerFill,
                    argument,
                    width,
                    /*start=*/1,
                    INT64_MAX,
                    {llvm::minIntN(width), llvm::maxIntN(width), 0, -1}};
  auto getNumber = [&](double value) {
    return getOrdinal(fromDouble(value, real).bits);
  };
  int exponent = APFloat::semanticsMaxExponent(real.getFloatSemantics());
  int64_t limit =
      getNumber(std::ldexp(1.0, isFinite ? exponent / 2 - 1 : exponent));
  Variable fill{Variable::Kind::FloatFill, argument, width, getNumber(1), limit,
                {0, -limit, limit}};
  if (!isFinite)
    fill.corners.insert(
        fill.corners.begin(),
        {getNumber(-HUGE_VAL), getNumber(HUGE_VAL), getNumber(NAN)});
  return fill;
}

InputSearch::InputSearch(ArrayRef<Operation *> reachable,
                         const CompareOptions &options)
    : dictionary(std::make_shared<Dictionary>(Dictionary::collect(reachable))),
      random(options.seed), allowsPoison(options.poisonInputs),
      isFinite(options.finiteInputs) {
  auto function = cast<FunctionOpInterface>(reachable.front());
  unsigned indexWidth = std::clamp(findIndexWidth(function), 1U, 64U);
  parameters = getParameters(function.getArgumentTypes(), indexWidth);
  for (auto [index, parameter] : llvm::enumerate(parameters))
    if (parameter.width == 1)
      flags.push_back(index);
    else if (parameter.kind <= Parameter::Kind::Size)
      variables.push_back({parameter.kind == Parameter::Kind::Size
                               ? Variable::Kind::Size
                               : Variable::Kind::Integer,
                           index, std::min(parameter.width, 64U)});

  DenseMap<std::pair<Type, Attribute>, SmallVector<size_t>> alike;
  for (auto [index, declared] : llvm::enumerate(function.getArgumentTypes())) {
    Type type = getInputType(declared);
    Type element = getElementTypeOrSelf(getElementTypeOrSelf(type));
    if (auto fill = makeFill(element, index, indexWidth, isFinite);
        fill && !type.isIntOrIndex())
      variables.push_back(*fill);
    if (auto memref = dyn_cast<BaseMemRefType>(type);
        memref && !options.assumeNoAlias &&
        !function.getArgAttr(index, "llvm.noalias"))
      alike[{memref.getElementType(), memref.getMemorySpace()}].push_back(
          index);
  }
  for (const auto &[key, arguments] : alike)
    if (arguments.size() > 1)
      mayOverlap.append(arguments);
  llvm::sort(mayOverlap);
}

int64_t InputSearch::rankForRealSize(const Input &input) const {
  // A large number may loop for ever, and a 0 or a 1 hides much.
  int64_t rank = 0;
  for (const Variable &variable : variables)
    if (variable.kind <= Variable::Kind::Size) {
      int64_t number = input.numbers[variable.index];
      bool isSize = variable.kind == Variable::Kind::Size;
      rank += !llvm::isInt<8>(number) ? 1 << 24
              : number == 0           ? (isSize ? 1 << 16 : 1 << 8)
              : number == 1           ? (isSize ? 1 << 12 : 1)
                                      : 0;
    }
  return rank;
}

int64_t InputSearch::getLeastSize(const Input &input) const {
  int64_t least = kTellingSize;
  for (const Variable &variable : variables)
    if (variable.kind == Variable::Kind::Size)
      least = std::min(least, input.numbers[variable.index]);
  return least;
}

int64_t InputSearch::drawSize() {
  constexpr int64_t largestKnownSize = 64;
  int64_t known = random.oneOf(dictionary->integers);
  if (random.chance(30) && known > 0 && known <= largestKnownSize)
    return known * random.oneOf({1, 1, 2}) + random.oneOf({0, 0, 0, 1, -1});
  return random.chance(20)   ? random.between(0, 1)
         : random.chance(75) ? random.between(2, 8)
                             : random.between(24, 27);
}

int64_t InputSearch::drawInteger(unsigned width, bool isExtreme) {
  // Few loops end on a wide extreme, so those come together in few inputs.
  if (random.chance(isExtreme ? 50 : width < 64 ? 25 : 0)) {
    // A cast meets the limits of narrower types.
    unsigned bit = random.chance(70) ? std::min(width, 64U) - 1
                                     : random.oneOf({7, 8, 31, 32});
    int64_t reach = random.oneOf({1, 1, 9, 60});
    return wrap((Wide{1} << bit) + random.between(-reach, reach), width);
  }
  if (random.chance(30)) {
    Wide known = random.oneOf(dictionary->integers);
    // A value that is narrowed meets the constant with other high bits too.
    Wide high = isExtreme && random.chance(40)
                    ? Wide{1} << random.oneOf({8, 16, 32})
                    : 0;
    return wrap(known * random.oneOf({1, 1, 1, -1, 2}) + random.between(-1, 1) +
                    high,
                width);
  }
  return wrap(random.chance(70) ? random.between(-3, 9)
                                : random.between(-20, 70),
              width);
}

int64_t InputSearch::draw(Parameter parameter, bool isExtreme) {
  switch (parameter.kind) {
  case Parameter::Kind::Integer:
    return drawInteger(parameter.width, isExtreme);
  case Parameter::Kind::Size:
    return drawSize();
  case Parameter::Kind::Rank:
    return random.between(0, 4);
  case Parameter::Kind::Layout:
    return random.chance(50) ? 0 : random.between(1, 40);
  }
  llvm_unreachable("every kind is handled");
}

void InputSearch::drawRest(Input &input) {
  input.seed = random.next();
  input.dictionary = dictionary;
  input.vscale = random.oneOf({1, 2, 4});
  input.isFinite = isFinite;
  input.fills.clear();
  input.isWellAligned = random.chance(50);
  // A function that is costly to run gets few inputs, so those differ in kind.
  std::array kinds = {Contents::Counting,
                      Contents::Limits,
                      Contents::Spread,
                      Contents::Small,
                      Contents::Moderate,
                      Contents::Edges,
                      allowsPoison ? Contents::Poisonous : Contents::Limits};
  input.contents = defined.size() < 4 && numProposals % 4 != 3
                       ? kinds[defined.size()]
                       : random.oneOf(kinds);
  drawOverlaps(input);
}

/// Two arguments that start at the same place, or nearly so, meet most often.
void InputSearch::drawOverlaps(Input &input) {
  input.overlaps.clear();
  if (mayOverlap.empty() || defined.size() < 2 || !random.chance(35))
    return;
  bool joinsAll = random.chance(40);
  int64_t reach = random.oneOf({0, 0, 1, 1, 3, 20});
  size_t first = random.oneOf(mayOverlap);
  size_t second = first;
  while (second == first)
    second = random.oneOf(mayOverlap);
  for (size_t index : mayOverlap)
    if (index == first || index == second || joinsAll)
      input.overlaps[index] = random.between(0, reach);
}

/// With equal sizes and small integers, most programs are defined.
Input InputSearch::drawUniform() {
  Input input;
  int64_t size = numProposals == 1 ? 3 : drawSize();
  int64_t fixed = random.oneOf<int64_t>({0, 1, size});
  bool isFixed = random.chance(50);
  for (Parameter parameter : parameters) {
    int64_t integer = isFixed ? fixed : random.oneOf<int64_t>({0, 1, 2, size});
    input.numbers.push_back(parameter.kind == Parameter::Kind::Size ? size
                            : parameter.kind == Parameter::Kind::Integer
                                ? wrap(integer, parameter.width)
                                : draw(parameter, /*isExtreme=*/false));
  }
  return input;
}

Input InputSearch::repair(Input input, std::pair<int64_t, int64_t> hint) {
  auto [actual, expected] = hint;
  SmallVector<std::pair<size_t, int64_t>> edits;
  for (auto [index, number] : llvm::enumerate(input.numbers)) {
    // Growing a size converges, where turning it to and fro may not.
    if (number == actual)
      edits.append(parameters[index].kind == Parameter::Kind::Size &&
                           expected > actual
                       ? 3
                       : 1,
                   {index, expected});
    else if (number == expected || number == expected - Wide{1})
      edits.emplace_back(index, number == expected ? actual : 0);
  }
  if (edits.empty() || random.chance(10)) {
    size_t index =
        random.between(0, static_cast<int64_t>(parameters.size()) - 1);
    // The parameter may be one factor of what was compared.
    Wide scaled =
        actual == 0 ? 1 : Wide{input.numbers[index]} * expected / actual;
    edits = {{index, random.chance(50) ? expected : wrap(scaled, 64)}};
  }
  auto [index, number] = random.oneOf(edits);
  input.numbers[index] = wrap(number, parameters[index].width);
  return input;
}

/// Chance alone reaches the limits too seldom. So all integers go to their
/// largest value, then to their least, and then each of them does on its own.
Input InputSearch::moveToNextCorner(Input input) {
  SmallVector<size_t> integers;
  for (auto [index, parameter] : llvm::enumerate(parameters))
    if (parameter.kind == Parameter::Kind::Integer)
      integers.push_back(index);
  size_t turn = numCorners / 2;
  bool isLeast = numCorners++ % 2 != 0;
  for (auto [position, index] : llvm::enumerate(integers)) {
    unsigned width = std::min(parameters[index].width, 64U);
    if (turn == 0 || turn == position + 1)
      input.numbers[index] =
          isLeast ? llvm::minIntN(width) : llvm::maxIntN(width);
  }
  return input;
}

/// A fault may show only past a tile or a cap that is larger than the usual
/// sizes. Numbers that were equal stay so, as they may have to agree.
Input InputSearch::movePastConstant(Input input) {
  constexpr int64_t largest = 4096;
  int64_t known = 0;
  for (int tries = 0; tries != 4; ++tries)
    if (int64_t drawn = random.oneOf(dictionary->integers); drawn <= largest)
      known = std::max(known, drawn);
  int64_t old = random.oneOf(input.numbers);
  for (auto [parameter, number] : llvm::zip(parameters, input.numbers))
    if (number == old && (parameter.kind == Parameter::Kind::Size ||
                          parameter.kind == Parameter::Kind::Integer))
      number = wrap(known + 1, parameter.width);
  return input;
}

/// Chance never gives a whole row of one limit, which is what shows the value
/// that a reduction starts from. All arrays get each limit, and then some do.
void InputSearch::fillWithNextCorner(Input &input) {
  size_t turn = numFills++;
  for (const Variable &variable : variables)
    if (turn < variable.corners.size())
      input.fills[variable.index] = variable.corners[turn];
    else if (!variable.corners.empty() && random.chance(50))
      input.fills[variable.index] = random.oneOf(variable.corners);
}

/// A narrow sum wraps only after many large terms.
Input InputSearch::stretch(Input input) {
  drawRest(input);
  int64_t old = random.oneOf(input.numbers);
  int64_t length = numStretches < 2 ? 300 : random.oneOf({300, 1100, 5000});
  for (const Variable &variable : variables)
    if (variable.kind == Variable::Kind::IntegerFill)
      input.fills[variable.index] =
          numStretches % 2 == 0 ? llvm::maxIntN(variable.width) : -1;
    else if (variable.kind <= Variable::Kind::Size &&
             input.numbers[variable.index] == old)
      input.numbers[variable.index] = wrap(length, variable.width);
  ++numStretches;
  return input;
}

Input InputSearch::propose() {
  if (repaired)
    return *std::exchange(repaired, std::nullopt);
  if (++numProposals % 16 == 10 && !defined.empty() && !parameters.empty())
    return stretch(defined.front());
  Input input;
  bool isExtreme = random.chance(25);
  if (!defined.empty() && numProposals % 8 == 0 &&
      numCorners / 2 <= parameters.size()) {
    input = moveToNextCorner(random.oneOf(defined));
  } else if (!defined.empty() && !parameters.empty() &&
             numProposals % 16 == 12) {
    input = movePastConstant(random.oneOf(defined));
  } else if (!defined.empty() && !parameters.empty() && random.chance(35)) {
    input = random.oneOf(defined);
    for (int64_t edits = random.between(1, 2); edits != 0; --edits) {
      size_t index =
          random.between(0, static_cast<int64_t>(parameters.size()) - 1);
      input.numbers[index] =
          random.chance(20)
              ? wrap(random.oneOf(input.numbers), parameters[index].width)
              : draw(parameters[index], isExtreme);
    }
  } else if (random.chance(defined.empty() ? 60 : 10) || numProposals == 1) {
    input = drawUniform();
  } else {
    for (Parameter parameter : parameters)
      input.numbers.push_back(draw(parameter, isExtreme));
  }
  drawRest(input);
  if (defined.size() >= 4 && numProposals % 6 == 5)
    fillWithNextCorner(input);
  return input;
}

Input InputSearch::scatter(Input input) {
  drawRest(input);
  input.contents = Contents::Spread;
  for (auto [parameter, number] : llvm::zip(parameters, input.numbers))
    if (parameter.kind == Parameter::Kind::Integer && random.chance(70))
      number = wrap(static_cast<int64_t>(random.next()) >>
                        (random.chance(50) ? 0 : random.between(0, 63)),
                    parameter.width);
  return input;
}

void InputSearch::learn(const Input &input, const Outcome &outcome) {
  if (outcome.isDefined())
    defined.push_back(input);
  if (outcome.hint && numRepairsInARow++ < 2 * parameters.size())
    repaired = repair(input, *outcome.hint);
  else
    numRepairsInARow = 0;
}

std::optional<Input> InputSearch::makeInput(ArrayRef<int64_t> numbers) {
  if (numbers.size() != parameters.size())
    return std::nullopt;
  Input input;
  input.numbers = Indices(numbers);
  drawRest(input);
  input.overlaps.clear();
  input.contents = Contents::Counting;
  input.isWellAligned = true;
  return input;
}

} // namespace mlir::ext::detail
