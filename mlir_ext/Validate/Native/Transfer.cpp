//===- Transfer.cpp - Sends an outcome to the parent process --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Native/Transfer.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir_ext/Validate/Arrays.h"
#include "mlir_ext/Validate/Interpreter/Storage.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::ext::detail {

template <typename List, typename Add>
static void addList(MessageWriter &writer, const List &list, Add add) {
  writer.add(static_cast<int64_t>(list.size()));
  for (const auto &item : list)
    add(writer, item);
}

static void addNumber(MessageWriter &writer, int64_t number) {
  writer.add(number);
}

static void addObservation(MessageWriter &writer, const Observation &seen) {
  writer.add(seen.label);
  writer.add(llvm::formatv("{0}", seen.type).str());
  const Array *array = seen.datum.array.get();
  writer.add(array ? array->lanes : 0);
  if (!array) {
    const Scalar &scalar = seen.datum.scalar;
    writer.add(static_cast<int64_t>(scalar.state));
    writer.add(scalar.bits.getBitWidth());
    return writer.add(llvm::toString(scalar.bits, 16, /*Signed=*/false));
  }
  const Storage &storage = *array->storage;
  addList(writer, array->sizes, addNumber);
  writer.add(storage.cellWidth);
  writer.add(
      StringRef(storage.memory, storage.memory ? storage.getNumBytes() : 0));
}

void addOutcome(MessageWriter &writer, const Outcome &outcome) {
  writer.add(static_cast<int64_t>(outcome.ending));
  writer.add(outcome.reason);
  if (!outcome.isDefined())
    return;
  const Ownership &ownership = outcome.ownership;
  for (int64_t number : {outcome.numSteps, ownership.numAllocations,
                         ownership.numUnfreed, ownership.numLeaks})
    writer.add(number);
  addList(writer, ownership.results, addNumber);
  addList(writer, outcome.results, addObservation);
  addList(writer, outcome.memory, addObservation);
  addList(writer, outcome.effects, [](MessageWriter &to, const Effect &effect) {
    to.add(effect.name);
    addList(to, effect.values, addObservation);
    addList(to, effect.globals, addObservation);
  });
}

namespace {
struct OutcomeReader {
  int64_t takeNumber() {
    int64_t number = 0;
    reader.take(number);
    return number;
  }
  std::string takeText() {
    std::string text;
    reader.take(text);
    return text;
  }
  template <typename List>
  void takeNumbers(List &list) {
    list.resize(takeNumber());
    for (int64_t &number : list)
      reader.take(number);
  }
  Datum takeDatum();
  std::vector<Observation> takeObservations();

  MessageReader &reader;
  MLIRContext *context;
};
} // namespace

Datum OutcomeReader::takeDatum() {
  Array array;
  array.lanes = takeNumber();
  if (array.lanes == 0) {
    auto state = static_cast<Scalar::State>(takeNumber());
    int64_t width = takeNumber();
    return Scalar(APInt(width, takeText(), 16), state);
  }
  takeNumbers(array.sizes);
  array.strides = getDenseStrides(array.sizes);
  array.storage = std::make_shared<Storage>(
      countElements(array.sizes) * array.lanes, Initializer());
  array.storage->setCellWidth(takeNumber());
  auto bytes = std::make_shared<std::string>(takeText());
  array.storage->memory = bytes->empty() ? nullptr : bytes->data();
  array.storage->ownedMemory = bytes;
  return array;
}

std::vector<Observation> OutcomeReader::takeObservations() {
  std::vector<Observation> all(takeNumber());
  for (Observation &seen : all) {
    seen.label = takeText();
    seen.type = parseType(takeText(), context);
    seen.datum = takeDatum();
  }
  return all;
}

Outcome takeOutcome(MessageReader &reader, MLIRContext *context) {
  OutcomeReader from{reader, context};
  Outcome outcome;
  outcome.ending = static_cast<Outcome::Ending>(from.takeNumber());
  outcome.reason = from.takeText();
  if (!outcome.isDefined())
    return outcome;
  Ownership &ownership = outcome.ownership;
  for (int64_t *number : {&outcome.numSteps, &ownership.numAllocations,
                          &ownership.numUnfreed, &ownership.numLeaks})
    reader.take(*number);
  from.takeNumbers(ownership.results);
  outcome.results = from.takeObservations();
  outcome.memory = from.takeObservations();
  outcome.effects.resize(from.takeNumber());
  for (Effect &effect : outcome.effects) {
    effect.name = from.takeText();
    effect.values = from.takeObservations();
    effect.globals = from.takeObservations();
  }
  return outcome;
}

} // namespace mlir::ext::detail
