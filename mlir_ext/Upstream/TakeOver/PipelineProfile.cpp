//===- PipelineProfile.cpp - One profile for many passes ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/TakeOver/PipelineProfile.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"

namespace mlir::ext::detail {

static constexpr size_t kRewritesShownForPass = 3;

RewriteProfile &PipelineProfile::getRewrites(StringRef pass) {
  std::scoped_lock lock(mutex);
  return passes[pass].rewrites;
}

void PipelineProfile::addRun(StringRef pass, std::chrono::nanoseconds time) {
  std::scoped_lock lock(mutex);
  Pass &totals = passes[pass];
  ++totals.runs;
  totals.time += time;
}

std::vector<const llvm::StringMapEntry<PipelineProfile::Pass> *>
PipelineProfile::getSlowestFirst() const {
  std::vector<const llvm::StringMapEntry<Pass> *> sorted;
  llvm::append_range(sorted, llvm::make_pointer_range(passes));
  llvm::sort(sorted, [](const auto *a, const auto *b) {
    return std::pair(b->getValue().time, a->getKey()) <
           std::pair(a->getValue().time, b->getKey());
  });
  return sorted;
}

void PipelineProfile::addRows(RewriteProfile &total,
                              const RewriteProfile &more) {
  for (const auto &[name, part] : more.rows) {
    RewriteProfile::Totals &sum = total.rows[name];
    sum.attempts += part.attempts;
    sum.successes += part.successes;
    sum.time += part.time;
    for (const auto &[reason, count] : part.reasons)
      sum.reasons[reason] += count;
  }
}

void PipelineProfile::addUp(RewriteProfile &total) const {
  for (const auto &pass : passes)
    addRows(total, pass.getValue().rewrites);
}

void PipelineProfile::moveTo(PipelineProfile &total) {
  std::scoped_lock lock(mutex, total.mutex);
  for (auto &entry : passes) {
    Pass &pass = entry.getValue();
    std::scoped_lock rowsLock(pass.rewrites.mutex);
    if (pass.runs == 0 && pass.rewrites.rows.empty())
      continue;
    Pass &sum = total.passes[entry.getKey()];
    sum.runs += std::exchange(pass.runs, 0);
    sum.time += std::exchange(pass.time, {});
    addRows(sum.rewrites, pass.rewrites);
    pass.rewrites.rows.clear();
  }
}

void PipelineProfile::printTable(raw_ostream &os) const {
  std::scoped_lock lock(mutex);
  auto printTime = [&](std::chrono::duration<double, std::milli> time) {
    os << llvm::format("%10.3f", time.count());
  };
  os << " time (ms)       runs  pass\n";
  for (const auto *entry : getSlowestFirst()) {
    const Pass &pass = entry->getValue();
    printTime(pass.time);
    os << llvm::format_decimal(static_cast<int64_t>(pass.runs), 11) << "  "
       << entry->getKey() << '\n';
    std::vector<const RewriteProfile::Row *> rows =
        pass.rewrites.getSlowestFirst();
    for (const RewriteProfile::Row *row :
         ArrayRef(rows).take_front(kRewritesShownForPass)) {
      os.indent(23);
      printTime(row->getValue().time);
      os << " ms in " << row->getKey() << '\n';
    }
  }
  RewriteProfile total;
  addUp(total);
  total.printTable(os << '\n');
}

void PipelineProfile::printJson(raw_ostream &os) const {
  std::scoped_lock lock(mutex);
  llvm::json::Array byPass;
  for (const auto *entry : getSlowestFirst()) {
    const Pass &pass = entry->getValue();
    byPass.push_back(
        llvm::json::Object{{"name", llvm::json::fixUTF8(entry->getKey())},
                           {"runs", pass.runs},
                           {"seconds", pass.time.count()},
                           {"rewrites", pass.rewrites.listRewrites()}});
  }
  RewriteProfile total;
  addUp(total);
  llvm::json::OStream(os, /*IndentSize=*/2)
      .value(llvm::json::Object{{"version", 1},
                                {"rewrites", total.listRewrites()},
                                {"passes", std::move(byPass)}});
  os << '\n';
}

} // namespace mlir::ext::detail
