//===- ProfileFile.cpp - Profiles that share a file -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/ProfileFile.h"

#include "mlir_ext/Support/Files.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

#include <ctime>
#include <unistd.h>

namespace mlir::ext::detail {
namespace json = llvm::json;
using llvm::Error;
using llvm::Expected;

static bool add(json::Object &sum, const json::Object &part);

/// Lists of rewrites and of passes go by `name`, and those of failures by
/// `reason`. The costliest entry comes first.
static bool add(json::Array &sum, const json::Array &part) {
  json::Array merged;
  llvm::StringMap<size_t> positions;
  for (const json::Value &value : llvm::concat<const json::Value>(sum, part)) {
    const json::Object *entry = value.getAsObject();
    if (!entry)
      return false;
    auto [known, isNew] =
        positions.try_emplace(entry->getString("name").value_or(
                                  entry->getString("reason").value_or("")),
                              merged.size());
    if (isNew)
      merged.push_back(value);
    else if (!add(*merged[known->second].getAsObject(), *entry))
      return false;
  }
  auto getCost = [](const json::Value &value) {
    const json::Object &entry = *value.getAsObject();
    return entry.getNumber("seconds").value_or(
        entry.getNumber("count").value_or(0));
  };
  std::sort(merged.begin(), merged.end(),
            [&](const json::Value &a, const json::Value &b) {
              return getCost(a) > getCost(b);
            });
  sum = std::move(merged);
  return true;
}

static bool add(json::Object &sum, const json::Object &part) {
  for (const auto &[key, value] : part) {
    auto [known, isNew] = sum.try_emplace(key, value);
    json::Value &total = known->second;
    if (isNew || (total == value &&
                  (value.getAsString() || StringRef(key) == "version")))
      continue;
    std::optional<double> before = total.getAsNumber();
    std::optional<double> more = value.getAsNumber();
    if (before && more && StringRef(key) == "seconds")
      total = *before + *more;
    else if (before && more && StringRef(key) != "version")
      total = static_cast<int64_t>(*before + *more);
    else if (!total.getAsArray() || !value.getAsArray() ||
             !add(*total.getAsArray(), *value.getAsArray()))
      return false;
  }
  return true;
}

static json::Object parseOwn(function_ref<void(raw_ostream &)> print) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  print(stream);
  return std::move(*llvm::cantFail(json::parse(text)).getAsObject());
}

/// An empty object if `text` is none.
static json::Object parseObject(StringRef text) {
  std::optional<json::Value> value =
      llvm::expectedToOptional(json::parse(text));
  return value && value->getAsObject() ? std::move(*value->getAsObject())
                                       : json::Object();
}

Error addToProfileFile(StringRef path,
                       function_ref<void(raw_ostream &)> print) {
  json::Object part = parseOwn(print);
  return updateFile(path, [&](StringRef old) -> Expected<std::string> {
    json::Object sum = parseObject(old);
    bool isProfile = sum.get("version") && sum.get("rewrites");
    if ((!isProfile && !old.empty()) || !add(sum, part))
      return llvm::createStringError(
          "the file holds something other than a profile of version 1");
    return llvm::formatv("{0:2}\n", json::Value(std::move(sum))).str();
  });
}

Error addToTraceFile(StringRef path, function_ref<void(raw_ostream &)> print) {
  json::Object trace = parseOwn(print);
  json::Object &notes = *trace.getObject("otherData");
  static const std::string process =
      llvm::formatv("{0} at {1}", getpid(), std::time(nullptr));
  notes["process"] = process;
  return updateFile(path, [&](StringRef old) -> Expected<std::string> {
    json::Object earlier = parseObject(old);
    json::Object *itsNotes = earlier.getObject("otherData");
    if (json::Array *events = earlier.getArray("traceEvents");
        events && itsNotes && itsNotes->getString("process") == process) {
      for (json::Value &event : *events)
        trace.getArray("traceEvents")->push_back(std::move(event));
      notes["droppedEvents"] =
          notes.getInteger("droppedEvents").value_or(0) +
          itsNotes->getInteger("droppedEvents").value_or(0);
    }
    return llvm::formatv("{0}\n", json::Value(std::move(trace))).str();
  });
}

} // namespace mlir::ext::detail
