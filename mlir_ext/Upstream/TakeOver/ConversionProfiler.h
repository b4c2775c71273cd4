//===- ConversionProfiler.h - Times conversion patterns ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_TAKEOVER_CONVERSIONPROFILER_H
#define MLIR_EXT_UPSTREAM_TAKEOVER_CONVERSIONPROFILER_H

#include "mlir_ext/Support/CpuTime.h"
#include "mlir_ext/Support/Printing.h"
#include "mlir_ext/Upstream/TakeOver/PipelineProfile.h"

#include "mlir/IR/PatternMatch.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::ext::detail {

/// Listens to one conversion, and passes everything on to its own listener.
class ConversionProfiler final : public RewriterBase::ForwardingListener {
public:
  ConversionProfiler(PipelineProfile &profile, StringRef pass,
                     OpBuilder::Listener *listener)
      : ForwardingListener(listener), profile(profile), pass(pass) {}

  /// A linked program's own call comes to us twice: wrapped, and interposed.
  static bool isOne(OpBuilder::Listener *listener) {
    return listener && listener == innermost;
  }

  void notifyPatternBegin(const Pattern &pattern, Operation *op) override {
    ForwardingListener::notifyPatternBegin(pattern, op);
    begun.push_back(&pattern);
    stopwatch.start();
  }

  /// What a pattern creates is converted before the pattern ends.
  void notifyPatternEnd(const Pattern &pattern, LogicalResult status) override {
    // One whose result cannot be converted ends twice.
    if (!begun.empty() && begun.back() == &pattern) {
      begun.pop_back();
      std::chrono::nanoseconds time = stopwatch.stop();
      profile.addAttempt(pass, "conversion pattern " + getPatternName(pattern),
                         time, succeeded(status));
    }
    ForwardingListener::notifyPatternEnd(pattern, status);
  }

private:
  static inline thread_local OpBuilder::Listener *innermost = nullptr;

  PipelineProfile &profile;
  StringRef pass;
  SmallVector<const Pattern *> begun;
  NestedStopwatch stopwatch;
  llvm::SaveAndRestore<OpBuilder::Listener *> scope{innermost, this};
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_TAKEOVER_CONVERSIONPROFILER_H
