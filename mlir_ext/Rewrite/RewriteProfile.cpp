//===- RewriteProfile.cpp - Where a driver's time goes --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Rewrite/RewriteProfile.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Threading.h"

namespace mlir::ext {

static constexpr size_t kMaxEvents = 500000;
/// Reasons can quote the op, so that no two are alike.
static constexpr size_t kMaxReasonsKept = 256;
static constexpr size_t kMaxReasonsShown = 3;

using Reason = std::pair<StringRef, uint64_t>;

static SmallVector<Reason> getCommonest(const llvm::StringMap<uint64_t> &all) {
  SmallVector<Reason> reasons;
  for (const auto &entry : all)
    reasons.emplace_back(entry.getKey(), entry.getValue());
  llvm::sort(reasons, [](const Reason &a, const Reason &b) {
    return std::tie(b.second, a.first) < std::tie(a.second, b.first);
  });
  reasons.truncate(std::min(reasons.size(), kMaxReasonsShown));
  return reasons;
}

template <typename Unit, typename Duration>
static double countIn(Duration time) {
  return std::chrono::duration<double, Unit>(time).count();
}

void RewriteProfile::record(StringRef name, Clock::time_point start,
                            Clock::duration time, bool succeeded,
                            StringRef reason) {
  std::scoped_lock lock(mutex);
  Row &row = *rows.try_emplace(name).first;
  Totals &totals = row.getValue();
  ++totals.attempts;
  totals.successes += succeeded;
  totals.time += time;
  if (!succeeded && !reason.empty() &&
      (totals.reasons.size() < kMaxReasonsKept ||
       totals.reasons.contains(reason)))
    ++totals.reasons[reason];
  if (keepsEvents && events.size() < kMaxEvents)
    events.push_back({&row, start, time, llvm::get_threadid(), succeeded});
  else
    ++numDroppedEvents;
}

std::vector<const RewriteProfile::Row *>
RewriteProfile::getSlowestFirst() const {
  std::vector<const Row *> sorted;
  for (const Row &row : rows)
    sorted.push_back(&row);
  llvm::sort(sorted, [](const Row *a, const Row *b) {
    return std::pair(b->getValue().time, a->getKey()) <
           std::pair(a->getValue().time, b->getKey());
  });
  return sorted;
}

void RewriteProfile::printTable(raw_ostream &os) const {
  std::scoped_lock lock(mutex);
  os << " time (ms)   attempts  successes  rewrite\n";
  for (const Row *row : getSlowestFirst()) {
    const Totals &totals = row->getValue();
    os << llvm::format("%10.3f", countIn<std::milli>(totals.time))
       << llvm::format_decimal(static_cast<int64_t>(totals.attempts), 11)
       << llvm::format_decimal(static_cast<int64_t>(totals.successes), 11)
       << "  " << row->getKey() << '\n';
    for (auto [reason, count] : getCommonest(totals.reasons))
      os.indent(36) << count << " x " << reason.split('\n').first << '\n';
  }
}

llvm::json::Array RewriteProfile::listRewrites() const {
  llvm::json::Array rewrites;
  for (const Row *row : getSlowestFirst()) {
    const Totals &totals = row->getValue();
    llvm::json::Array reasons;
    for (auto [reason, count] : getCommonest(totals.reasons))
      reasons.push_back(llvm::json::Object{
          {"reason", llvm::json::fixUTF8(reason)}, {"count", count}});
    rewrites.push_back(
        llvm::json::Object{{"name", llvm::json::fixUTF8(row->getKey())},
                           {"attempts", totals.attempts},
                           {"successes", totals.successes},
                           {"seconds", countIn<std::ratio<1>>(totals.time)},
                           {"failures", std::move(reasons)}});
  }
  return rewrites;
}

void RewriteProfile::printJson(raw_ostream &os) const {
  std::scoped_lock lock(mutex);
  llvm::json::OStream(os, /*IndentSize=*/2)
      .value(llvm::json::Object{{"version", 1}, {"rewrites", listRewrites()}});
  os << '\n';
}

void RewriteProfile::printTrace(raw_ostream &os) const {
  std::scoped_lock lock(mutex);
  llvm::json::OStream json(os);
  json.object([&] {
    json.attributeArray("traceEvents", [&] {
      for (const Event &event : events)
        json.object([&] {
          json.attribute("name", llvm::json::fixUTF8(event.row->getKey()));
          json.attribute("cat", event.succeeded ? "success" : "failure");
          json.attribute("ph", "X");
          json.attribute("pid", 1);
          json.attribute("tid", event.thread);
          json.attribute("ts",
                         countIn<std::micro>(event.start.time_since_epoch()));
          json.attribute("dur", countIn<std::micro>(event.time));
        });
    });
    json.attribute("displayTimeUnit", "ns");
    json.attribute("otherData",
                   llvm::json::Object{{"droppedEvents", numDroppedEvents}});
  });
  os << '\n';
}

} // namespace mlir::ext
