//===- Report.cpp - What the check of a pipeline has found ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Check/Report.h"

#include "mlir_ext/Support/Subprocess.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::ext::detail {
namespace {
/// The lines of some IR, each with a key that the numbering of values leaves
/// alone: a value stands in it as the line that defines it, without names.
struct Listing {
  explicit Listing(StringRef text);

  SmallVector<StringRef> lines;
  std::vector<std::string> keys;
};
} // namespace

Listing::Listing(StringRef text)
    : lines(llvm::to_vector(llvm::split(text.rtrim(), '\n'))) {
  llvm::StringMap<std::string> definitions;
  for (StringRef line : lines) {
    std::string skeleton, operands;
    StringRef defined;
    for (StringRef rest = line.ltrim(); !rest.empty();) {
      skeleton += rest.take_until([](char c) { return c == '%'; });
      rest = rest.split('%').second;
      StringRef name = rest.take_while(
          [](char c) { return llvm::isAlnum(c) || c == '_' || c == '-'; });
      rest = rest.drop_front(name.size());
      if (skeleton.empty())
        defined = name;
      else
        operands +=
            name.starts_with("arg") ? name.str() : definitions.lookup(name);
    }
    definitions[defined] = defined.empty() ? "" : skeleton;
    keys.push_back(skeleton + operands);
  }
}

/// Which lines of `own` have no partner in `other`.
static std::vector<bool> findChanges(const Listing &own, const Listing &other) {
  ArrayRef<std::string> mine = own.keys;
  ArrayRef<std::string> theirs = other.keys;
  size_t first = llvm::mismatch(mine, theirs).first - mine.begin();
  mine = mine.drop_front(first);
  theirs = theirs.drop_front(first);
  while (!mine.empty() && !theirs.empty() && mine.back() == theirs.back()) {
    mine = mine.drop_back();
    theirs = theirs.drop_back();
  }
  llvm::StringMap<int64_t> partners;
  for (const std::string &key : theirs)
    ++partners[key];
  std::vector<bool> changes(own.keys.size());
  for (auto [index, key] : llvm::enumerate(mine))
    changes[first + index] = partners[key]-- <= 0;
  // Lines may have moved or gone, so at least show where the two part.
  if (!llvm::is_contained(changes, true))
    changes[std::min(first, changes.size() - 1)] = true;
  return changes;
}

/// Prints all of a short `text`, and of a long one what is not in `other`.
static void printExcerpt(raw_ostream &os, StringRef title, StringRef text,
                         StringRef other) {
  constexpr size_t maxLines = 40;
  constexpr size_t context = 2;
  Listing own(text), theirs(other);
  bool isShort = std::max(own.lines.size(), theirs.lines.size()) <= maxLines;
  std::vector<bool> changes = findChanges(own, theirs);
  os << title << ":\n";
  size_t numShown = 0;
  bool isSkipping = false;
  for (auto [index, line] : llvm::enumerate(own.lines)) {
    auto from = changes.begin() +
                static_cast<int64_t>(index - std::min(index, context));
    auto to =
        changes.begin() +
        static_cast<int64_t>(std::min(index + context + 1, changes.size()));
    bool shows =
        numShown < maxLines && (isShort || std::find(from, to, true) != to);
    if (shows)
      os << (changes[index] && !isShort && !other.empty() ? "> " : "  ") << line
         << "\n";
    else if (!isSkipping)
      os << "  ...\n";
    numShown += shows;
    isSkipping = !shows;
  }
}

std::string printForReport(Operation *op) {
  std::string text;
  llvm::raw_string_ostream os(text);
  op->print(os, OpPrintingFlags().useLocalScope().elideLargeElementsAttrs(64));
  return text;
}

std::string Finding::getKind() const {
  return (rewrite.empty() ? pass : rewrite) + " " +
         StringRef(symptom).split(' ').first.str();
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
    if (!verdict.shortfall.empty())
      shortfalls.push_back(
          llvm::formatv("{0}: note: {1} ran on {2} inputs: {3}",
                        describeLocation(verdict.location), verdict.function,
                        verdict.numRuns, verdict.shortfall));
    if (verdict.kind == Verdict::Kind::Unchecked)
      unchecked.push_back({verdict.function, describeLocation(verdict.location),
                           verdict.explanation, verdict.unsupported});
  }
}

/// Calls `visit` on each string and number of `report`. `visit` also gets the
/// length of each list, which it may change.
template <typename Visit>
static void visitFields(Report &report, Visit visit) {
  auto visitAll = [&](auto &...fields) { (visit(fields), ...); };
  auto visitList = [&](auto &list, auto visitItem) {
    auto size = static_cast<int64_t>(list.size());
    visit(size);
    list.resize(size);
    for (auto &item : list)
      visitItem(item);
  };
  visitAll(report.failure, report.program, report.numAgreeing, report.numRuns);
  std::vector<Finding> findings = std::move(report.moreFindings);
  if (report.finding)
    findings.insert(findings.begin(), *report.finding);
  visitList(findings, [&](Finding &one) {
    visitAll(one.symptom, one.pass, one.rewrite, one.location, one.before,
             one.after, one.explanation, one.passInput, one.passAlone);
  });
  if (!findings.empty()) {
    report.finding = findings.front();
    report.moreFindings.assign(findings.begin() + 1, findings.end());
  }
  visitList(report.unchecked, [&](UncheckedFunction &one) {
    visitAll(one.name, one.location, one.explanation, one.unsupported);
  });
  for (auto *list : {&report.passVerdicts, &report.shortfalls,
                     &report.firedRewrites, &report.validatedRewrites})
    visitList(*list, visit);
}

std::string pack(Report report) {
  MessageWriter writer;
  visitFields(report, [&](auto &field) { writer.add(field); });
  return writer.bytes;
}

Report unpackReport(StringRef bytes) {
  Report report;
  MessageReader reader{bytes};
  visitFields(report, [&](auto &field) { reader.take(field); });
  return report;
}

} // namespace mlir::ext::detail
