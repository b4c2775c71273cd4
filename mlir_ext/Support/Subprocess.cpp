//===- Subprocess.cpp - Survives a crash or a hang ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Support/Subprocess.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <cstring>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace mlir::ext::detail {

static void check(bool succeeded, StringRef action) {
  if (!succeeded)
    llvm::reportFatalUsageError("cannot " + action + ": " +
                                llvm::sys::StrError());
}

std::shared_ptr<void> shareMemory(size_t size) {
  void *memory = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  check(memory != MAP_FAILED, "share memory");
  return {memory, [size](void *start) { munmap(start, size); }};
}

[[noreturn]] static void beChild(function_ref<std::string(Progress &)> task,
                                 Progress &progress, int descriptor,
                                 pid_t parent) {
  // Only the parent watches the time.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    _exit(EXIT_FAILURE);
  // A crash is a result here, so it needs neither a backtrace nor a core file.
  llvm::sys::unregisterHandlers();
  rlimit noCore = {0, 0};
  setrlimit(RLIMIT_CORE, &noCore);
  std::string output = task(progress);
  llvm::outs().flush();
  // The last byte tells the parent that the output is whole.
  llvm::raw_fd_ostream(descriptor, /*shouldClose=*/true) << output << '\0';
  _exit(EXIT_SUCCESS);
}

ChildResult runInChild(function_ref<std::string(Progress &)> task,
                       unsigned timeout,
                       function_ref<void(const Progress &)> tick) {
  SharedArray<Progress> shared(1);
  Progress &progress = shared.front();
  std::array<int, 2> ends;
  check(pipe(ends.data()) == 0, "open a pipe");
  llvm::outs().flush();
  pid_t parent = getpid();
  pid_t child = fork();
  check(child >= 0, "start a process");
  close(ends[child == 0 ? 0 : 1]);
  if (child == 0)
    beChild(task, progress, ends[1], parent);

  ChildResult result;
  std::string output;
  uint64_t pass = 0;
  unsigned secondsInPass = 0;
  while (result.death.empty()) {
    pollfd input = {ends[0], POLLIN, 0};
    if (poll(&input, 1, /*timeout=*/1000) > 0) {
      std::array<char, 1 << 16> buffer;
      ssize_t count = llvm::sys::RetryAfterSignal(-1, ::read, ends[0],
                                                  buffer.data(), buffer.size());
      if (count <= 0)
        break;
      output.append(buffer.data(), count);
      continue;
    }
    if (tick)
      tick(progress);
    if (std::exchange(pass, progress.numPasses) != pass)
      secondsInPass = 0;
    secondsInPass += progress.step != 0;
    if (timeout != 0 && secondsInPass >= timeout) {
      kill(child, SIGKILL);
      result.hasHung = true;
      result.death = "does not end within " + std::to_string(timeout) + " s";
    }
  }
  close(ends[0]);
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, ::waitpid, child, &status, 0);
  result.lastStep = progress.step;
  if (!output.empty() && output.back() == '\0')
    result.output = output.substr(0, output.size() - 1);
  else if (result.death.empty())
    result.death = WIFSIGNALED(status) ? std::string("crashes (") +
                                             strsignal(WTERMSIG(status)) + ")"
                                       : "ends the process";
  return result;
}

} // namespace mlir::ext::detail
