//===- Preload.cpp - The library for LD_PRELOAD ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// LD_PRELOAD reaches every program that a script starts, and those may have
// another MLIR and C++ library, or none. So this library needs neither. It
// carries a second library that does, and loads that at the first call, if it
// fits.

#include "mlir_ext/Upstream/internal/TakeOver/Environment.h"
#include "mlir_ext/Upstream/internal/TakeOver/Symbols.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <dlfcn.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

asm(".pushsection .rodata\n"
    "mlirExtPayloadStart:\n"
    ".incbin \"" MLIR_EXT_PAYLOAD "\"\n"
    "mlirExtPayloadEnd:\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const char mlirExtPayloadStart[],
    mlirExtPayloadEnd[];

using namespace mlir::ext::detail;

/// Stands for a `GreedyRewriteConfig` of any release. A structure of that size
/// lies in the caller's stack frame, so to pass on more of it does no harm.
struct AnyConfig {
  std::array<void *, 16> words;
};

struct OpList {
  void *data;
  size_t size;
};

static const char *whyInactive = "no call came to it from a shared MLIR";

[[gnu::destructor]] static void reportStatus() {
  if (whyInactive && isStatusWanted())
    std::fprintf(stderr, "mlir_ext: the take-over is not active in %s: %s\n",
                 program_invocation_short_name, whyInactive);
}

static void *findLoadedLibrary(const char *name) {
  return dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
}

/// MLIR's own definition of `symbol`. `caller` leads to it if MLIR came in by a
/// local `dlopen`, as under Python.
static void *findUpstream(const char *symbol, void *caller) {
  if (void *found = dlsym(RTLD_NEXT, symbol))
    return found;
  Dl_info info;
  void *library =
      dladdr(caller, &info) ? findLoadedLibrary(info.dli_fname) : nullptr;
  void *found = library ? dlsym(library, symbol) : nullptr;
  if (!found) {
    std::fprintf(stderr, "mlir_ext: error: this process lacks MLIR's %s\n",
                 symbol);
    std::_Exit(EXIT_FAILURE);
  }
  return found;
}

static void *refuse(const char *problem, const char *detail) {
  std::fprintf(stderr,
               "mlir_ext: warning: the take-over is not active, and upstream's "
               "drivers run: %s %s\n",
               problem, detail);
  return nullptr;
}

/// `upstream` is any function of the MLIR in this process.
static void *loadPayload(void *upstream) {
  Dl_info info;
  dladdr(upstream, &info);
  void *used = findLoadedLibrary(info.dli_fname);
  // A build between two releases has a suffix.
  if (!used || (used != findLoadedLibrary(MLIR_EXT_MLIR_LIBRARY) &&
                used != findLoadedLibrary(MLIR_EXT_MLIR_LIBRARY "git")))
    return refuse("it was built for " MLIR_EXT_MLIR_LIBRARY
                  ", but this process has its MLIR in",
                  info.dli_fname);

  // The file stays open, so that its name is never reused.
  int file = memfd_create("mlir_ext", MFD_CLOEXEC);
  ssize_t size = mlirExtPayloadEnd - mlirExtPayloadStart;
  if (file < 0 || write(file, mlirExtPayloadStart, size) != size)
    return refuse("it cannot be unpacked:", std::strerror(errno));
  std::array<char, 32> path;
  std::snprintf(path.data(), path.size(), "/proc/self/fd/%d", file);
  // RTLD_NOW finds out at once if this MLIR lacks anything, as one with other
  // assertions does.
  void *payload = dlopen(path.data(), RTLD_NOW | RTLD_LOCAL);
  return payload ? payload
                 : refuse("it was built for another build of MLIR:", dlerror());
}

/// Our function called `name`, or null if the take-over is not to happen.
static void *findOurs(const char *name, void *upstream) {
  static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  static bool isDecided = false;
  static void *payload = nullptr;
  pthread_mutex_lock(&mutex);
  if (!isDecided) {
    isDecided = true;
    whyInactive =
        isTakeOverWanted() ? nullptr : "MLIR_EXT_TAKEOVER turns it off";
    payload = whyInactive ? nullptr : loadPayload(upstream);
  }
  pthread_mutex_unlock(&mutex);
  return payload ? dlsym(payload, name) : nullptr;
}

template <auto &Entry>
static auto *choose(const char *symbol, const char *ourName, void *caller) {
  static std::atomic<void *> chosen = nullptr;
  if (!chosen) {
    void *upstream = findUpstream(symbol, caller);
    void *ours = findOurs(ourName, upstream);
    chosen = ours ? ours : upstream;
  }
  return reinterpret_cast<decltype(&Entry)>(chosen.load());
}

bool applyToRegion(void *region, void *patterns, AnyConfig config,
                   bool *changed) asm(MLIR_EXT_REGION_DRIVER);
bool applyToOps(OpList ops, void *patterns, AnyConfig config, bool *changed,
                bool *allErased) asm(MLIR_EXT_LIST_DRIVER);
bool runPasses(void *passes, void *op) asm(MLIR_EXT_RUN_PASSES);

bool applyToRegion(void *region, void *patterns, AnyConfig config,
                   bool *changed) {
  return choose<applyToRegion>(MLIR_EXT_REGION_DRIVER, "mlirExtApplyToRegion",
                               __builtin_return_address(0))(region, patterns,
                                                            config, changed);
}

bool applyToOps(OpList ops, void *patterns, AnyConfig config, bool *changed,
                bool *allErased) {
  return choose<applyToOps>(MLIR_EXT_LIST_DRIVER, "mlirExtApplyToOps",
                            __builtin_return_address(0))(ops, patterns, config,
                                                         changed, allErased);
}

bool runPasses(void *passes, void *op) {
  void *upstream =
      findUpstream(MLIR_EXT_RUN_PASSES, __builtin_return_address(0));
  if (void *watch = findOurs("mlirExtWatchPasses", upstream))
    reinterpret_cast<void (*)(void *)>(watch)(passes);
  return reinterpret_cast<decltype(&runPasses)>(upstream)(passes, op);
}
