//===- PassWatch.cpp - Which pass is running ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Upstream/TakeOver/PassWatch.h"

#include "mlir_ext/Support/CpuTime.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::ext::detail {
namespace {

struct RunningPass {
  StringRef name;
  /// The thread's CPU time at its start, plus that of the passes inside it.
  std::chrono::nanoseconds notItsOwn;
  std::chrono::nanoseconds start;
};

thread_local std::vector<RunningPass> running;

/// Never freed, as a pass manager may outlive any static object.
struct WatchedManagers {
  static WatchedManagers &get() {
    static auto *all = new WatchedManagers;
    return *all;
  }
  std::mutex mutex;
  DenseSet<PassManager *> managers;
};

class PassWatch final : public PassInstrumentation {
public:
  PassWatch(PassManager &manager, PipelineProfile *profile)
      : manager(manager), profile(profile) {}

  ~PassWatch() override {
    WatchedManagers &watched = WatchedManagers::get();
    std::scoped_lock lock(watched.mutex);
    watched.managers.erase(&manager);
  }

  void runBeforePass(Pass *pass, Operation * /*op*/) override {
    std::chrono::nanoseconds now = getThreadCpuTime();
    running.push_back(
        {pass->getArgument().empty() ? pass->getName() : pass->getArgument(),
         now, now});
  }

  void runAfterPass(Pass * /*pass*/, Operation * /*op*/) override {
    RunningPass ended = running.back();
    running.pop_back();
    std::chrono::nanoseconds now = getThreadCpuTime();
    if (!running.empty())
      running.back().notItsOwn += now - ended.start;
    if (profile)
      profile->addRun(ended.name, now - ended.notItsOwn);
  }

  void runAfterPassFailed(Pass *pass, Operation *op) override {
    runAfterPass(pass, op);
  }

private:
  PassManager &manager;
  PipelineProfile *profile;
};

} // namespace

void watchPasses(PassManager &passes, PipelineProfile *profile) {
  WatchedManagers &watched = WatchedManagers::get();
  std::scoped_lock lock(watched.mutex);
  if (watched.managers.insert(&passes).second)
    passes.addInstrumentation(std::make_unique<PassWatch>(passes, profile));
}

bool isPassRunning() { return !running.empty(); }

StringRef getRunningPass() {
  return running.empty() ? "(no pass)" : running.back().name;
}

} // namespace mlir::ext::detail
