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

thread_local std::vector<const Pass *> running;
thread_local NestedStopwatch stopwatch;

StringRef getName(const Pass *pass) {
  return pass->getArgument().empty() ? pass->getName() : pass->getArgument();
}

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
    running.push_back(pass);
    if (profile)
      stopwatch.start();
  }

  void runAfterPass(Pass *pass, Operation * /*op*/) override {
    running.pop_back();
    if (profile)
      profile->addRun(getName(pass), stopwatch.stop());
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

const Pass *findRunningPass() {
  return running.empty() ? nullptr : running.back();
}

StringRef getRunningPass() {
  return running.empty() ? "(no pass)" : getName(running.back());
}

TimedPart::TimedPart(StringRef name, PipelineProfile &profile)
    : name(name), profile(profile) {
  stopwatch.start();
}

TimedPart::~TimedPart() { profile.addRun(name, stopwatch.stop()); }

} // namespace mlir::ext::detail
