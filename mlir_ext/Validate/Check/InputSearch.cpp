//===- InputSearch.cpp - Finds inputs that are defined --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Check/InputSearch.h"

#include "mlir_ext/Validate/Interpreter/Memory.h"

namespace mlir::ext::detail {

static int64_t wrap(Wide number, unsigned width) {
  return llvm::SignExtend64(static_cast<uint64_t>(number),
                            std::min(width, 64U));
}

InputSearch::InputSearch(SmallVector<Parameter> parameters,
                         Dictionary dictionary, uint64_t seed,
                         bool allowsPoison)
    : parameters(std::move(parameters)),
      dictionary(std::make_shared<Dictionary>(std::move(dictionary))),
      random(seed), allowsPoison(allowsPoison) {}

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
    return wrap(known * random.oneOf({1, 1, 1, -1, 2}) + random.between(-1, 1),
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
  // A function that is costly to run gets few inputs, so the most telling
  // contents come first.
  input.contents =
      defined.empty() && numProposals % 4 != 3
          ? Contents::Counting
          : random.oneOf(
                {Contents::Counting, Contents::Small, Contents::Limits,
                 allowsPoison ? Contents::Poisonous : Contents::Limits});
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

Input InputSearch::propose() {
  if (repaired)
    return *std::exchange(repaired, std::nullopt);
  ++numProposals;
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
  return input;
}

} // namespace mlir::ext::detail
