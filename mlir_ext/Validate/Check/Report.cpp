//===- Report.cpp - What the check of a pipeline has found ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Check/Report.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::ext::detail {
namespace json = llvm::json;

/// Prints the lines of `text` around its first difference from `other`.
static void printExcerpt(raw_ostream &os, StringRef title, StringRef text,
                         StringRef other) {
  constexpr size_t maxLines = 40;
  constexpr size_t numLeading = 8;
  auto lines = llvm::to_vector(llvm::split(text.rtrim(), '\n'));
  auto others = llvm::to_vector(llvm::split(other.rtrim(), '\n'));
  size_t numEqual = llvm::mismatch(lines, others).first - lines.begin();
  size_t start = std::max(lines.size(), others.size()) <= maxLines
                     ? 0
                     : numEqual - std::min(numEqual, numLeading);
  os << title << ":\n" << (start != 0 ? "  ...\n" : "");
  for (StringRef line : ArrayRef(lines).drop_front(start).take_front(maxLines))
    os << "  " << line << "\n";
  os << (start + maxLines < lines.size() ? "  ...\n" : "");
}

void Finding::print(raw_ostream &os) const {
  os << location << ": error: "
     << (!rewrite.empty() ? rewrite
         : !pass.empty()  ? "pass " + pass
                          : "the second file")
     << " " << symptom << "\n";
  if (!rewrite.empty())
    os << "in pass " << pass << "\n";
  if (!before.empty())
    printExcerpt(os, "before", before, after);
  if (!after.empty())
    printExcerpt(os, "after", after, before);
  if (!explanation.empty())
    os << StringRef(explanation).rtrim() << "\n";
}

std::string describeLocation(Location location) {
  auto place = location->findInstanceOf<FileLineColLoc>();
  if (!place)
    return "<unknown>";
  return (place.getFilename().getValue() + ":" + Twine(place.getLine()) + ":" +
          Twine(place.getColumn()))
      .str();
}

void Report::addVerdicts(ArrayRef<Verdict> verdicts) {
  for (const Verdict &verdict : verdicts) {
    numRuns += verdict.numRuns;
    numAgreeing += verdict.kind == Verdict::Kind::Agrees;
    if (verdict.kind == Verdict::Kind::Unchecked)
      unchecked.push_back({verdict.function, describeLocation(verdict.location),
                           verdict.explanation, verdict.unsupported});
  }
}

// JSON holds only UTF-8, and a path or a symbol may be any bytes.
static json::Value encode(StringRef text) { return llvm::toHex(text); }

template <typename Record, typename Visit>
static void forEachText(Record &record, Visit visit) {
  using Plain = std::remove_const_t<Record>;
  auto visitAll = [&](auto &...texts) { (visit(texts), ...); };
  if constexpr (std::is_same_v<Plain, Finding>)
    visitAll(record.symptom, record.pass, record.rewrite, record.location,
             record.before, record.after, record.explanation);
  else if constexpr (std::is_same_v<Plain, UncheckedFunction>)
    visitAll(record.name, record.location, record.explanation,
             record.unsupported);
  else
    visitAll(record.failure, record.program);
}

json::Value toJSON(const Report &report) {
  json::Array texts;
  auto add = [&](const std::string &text) { texts.push_back(encode(text)); };
  forEachText(report, add);
  if (report.finding)
    forEachText(*report.finding, add);
  for (const UncheckedFunction &function : report.unchecked)
    forEachText(function, add);
  llvm::for_each(report.validatedRewrites, add);
  return json::Object{{"texts", std::move(texts)},
                      {"hasFinding", report.finding.has_value()},
                      {"numAgreeing", report.numAgreeing},
                      {"numRuns", report.numRuns},
                      {"numUnchecked", report.unchecked.size()}};
}

bool fromJSON(const json::Value &value, Report &report, json::Path path) {
  std::vector<std::string> texts;
  bool hasFinding = false;
  int64_t numUnchecked = 0;
  json::ObjectMapper fields(value, path);
  if (!fields || !fields.map("texts", texts) ||
      !fields.map("hasFinding", hasFinding) ||
      !fields.map("numAgreeing", report.numAgreeing) ||
      !fields.map("numRuns", report.numRuns) ||
      !fields.map("numUnchecked", numUnchecked))
    return false;
  ArrayRef<std::string> rest = texts;
  auto take = [&](std::string &text) {
    text = llvm::fromHex(rest.consume_front());
  };
  forEachText(report, take);
  if (hasFinding)
    forEachText(report.finding.emplace(), take);
  for (int64_t i = 0; i != numUnchecked; ++i)
    forEachText(report.unchecked.emplace_back(), take);
  while (!rest.empty())
    take(report.validatedRewrites.emplace_back());
  return true;
}

} // namespace mlir::ext::detail
