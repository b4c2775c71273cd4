//===- Preload.cpp - The library for LD_PRELOAD ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// LD_PRELOAD reaches every program that a script starts, and those may have
// another MLIR and C++ library, or none. So this library needs neither. It
// carries a second library that does, and loads that at the first call, if it
// fits.

#include "mlir_ext/Upstream/TakeOver/LoadedObject.h"
#include "mlir_ext/Upstream/TakeOver/SharedCounters.h"
#include "mlir_ext/Upstream/TakeOver/Symbols.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <dlfcn.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

asm(".pushsection .rodata\n"
    "mlirExtPayloadStart:\n"
    ".incbin \"" MLIR_EXT_PAYLOAD "\"\n"
    "mlirExtPayloadEnd:\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const char mlirExtPayloadStart[],
    mlirExtPayloadEnd[];

using namespace mlir::ext::detail;

// What the entries pass, as the machine sees it.
namespace mlir::ext::preload {
struct ConversionTarget;
struct FoldResults;
struct FrozenRewritePatternSet;
struct HyperrectangularSlice;
struct MLIRContext;
struct Operation;
struct PassManager;
struct Region;
using LogicalResult = bool;
using MaybeBool = uint16_t;

/// Stands for that of any release. A structure of that size lies in the
/// caller's stack frame, so to pass on more of it does no harm.
struct GreedyRewriteConfig {
  std::array<void *, 16> words;
};
using ConversionConfig = GreedyRewriteConfig;

struct OpList {
  void *data;
  size_t size;
};
using AttributeList = OpList;

/// With a destructor, it is returned in memory.
struct OwnedPass {
  ~OwnedPass() {} // NOLINT(modernize-use-equals-default)
  void *pass;
};
} // namespace mlir::ext::preload

/// Of the MLIR that the payload was built with.
static constexpr uint64_t kFingerprint =
#include "mlir_ext/Upstream/Fingerprint.inc"
    ;

namespace {
struct Entry {
  const char *symbol;
  /// In the payload.
  const char *ourName;
};

/// Where the calls of one entry from one place go. A process may have several
/// MLIRs, and each caller has to get its own.
struct Route {
  Route *next;
  const Entry *entry;
  const void *caller;
  void *upstream;
  /// Null if the call is not taken over.
  void *ours;
};
} // namespace

/// It only grows, at its head.
static std::atomic<Route *> routes = nullptr;

extern "C" SharedCounters *mlirExtGetCounters() {
  static SharedCounters *counters = nullptr;
  if (!counters)
    counters = SharedCounters::start();
  return counters;
}

[[gnu::constructor]] static void startCounters() { mlirExtGetCounters(); }

static void *refuse(const char *problem, const char *detail) {
  std::fprintf(stderr,
               "mlir_ext: warning: the take-over is not active, and upstream's "
               "drivers run: %s %s\n",
               problem, detail);
  return nullptr;
}

/// The definition that `object` has itself, or null if it has none or is this
/// library.
static void *findOwnSymbol(const LoadedObject &object, const char *symbol) {
  void *found = object.holds(&routes) || !object.mayDefine(symbol)
                    ? nullptr
                    : object.findSymbol(symbol);
  return object.holds(found) ? found : nullptr;
}

/// What `caller` would have been bound to without us: a definition in the
/// global scope as it was when the caller came, or else one that came with it,
/// as under Python.
static void *findUpstream(const char *symbol, const void *caller) {
  void *global = dlsym(RTLD_NEXT, symbol);
  std::optional<LoadedObject> from = LoadedObject::holding(caller);
  void *local =
      from && from->getPosition() != 0 ? from->findSymbol(symbol) : nullptr;
  std::optional<LoadedObject> owner = LoadedObject::holding(global);
  if (local && (!owner || owner->getPosition() > from->getPosition()))
    return local;
  // After a tail call, the caller that we see need not know MLIR.
  for (int i = 1; !global && (from = LoadedObject::at(i)); ++i)
    global = findOwnSymbol(*from, symbol);
  if (!global) {
    std::fprintf(stderr, "mlir_ext: error: this process lacks MLIR's %s\n",
                 symbol);
    std::_Exit(EXIT_FAILURE);
  }
  return global;
}

static void *findLoadedLibrary(const char *name) {
  return dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
}

static void *loadPayload(const LoadedObject &mlir) {
  void *used = findLoadedLibrary(mlir.getName());
  // A build between two releases has a suffix.
  if (!used || (used != findLoadedLibrary(MLIR_EXT_MLIR_LIBRARY) &&
                used != findLoadedLibrary(MLIR_EXT_MLIR_LIBRARY "git")))
    return refuse("it was built for " MLIR_EXT_MLIR_LIBRARY
                  ", but this process has its MLIR in",
                  mlir.getName());
  // All commits of a release cycle have one name, but not one layout of
  // classes.
  if (mlir.getFingerprint() != kFingerprint)
    return refuse(
        "it has to be built again, as it was built for another build of",
        mlir.getName());
  // The payload's own uses of MLIR would go there.
  void *global = dlsym(RTLD_NEXT, MLIR_EXT_RUN_PASSES);
  if (global && !mlir.holds(global))
    return refuse("another MLIR in the global scope hides", mlir.getName());

  // The file stays open, so that its name is never reused.
  int file = memfd_create("mlir_ext", MFD_CLOEXEC);
  ssize_t size = mlirExtPayloadEnd - mlirExtPayloadStart;
  if (file < 0 || write(file, mlirExtPayloadStart, size) != size)
    return refuse("it cannot be unpacked:", std::strerror(errno));
  std::array<char, 32> path;
  std::snprintf(path.data(), path.size(), "/proc/self/fd/%d", file);
  void *payload = dlopen(path.data(), RTLD_LAZY | RTLD_LOCAL);
  if (!payload)
    return refuse("it cannot be loaded:", dlerror());
  if (!reinterpret_cast<bool (*)()>(dlsym(payload, "mlirExtKnowsTraits"))())
    return refuse("it has to be built with the same compiler as the locally "
                  "loaded",
                  mlir.getName());
  return payload;
}

/// A route to the MLIR in `mlir`, or null.
static const Route *findRouteTo(const LoadedObject &mlir) {
  const Route *route = routes;
  while (route && !mlir.holds(route->upstream))
    route = route->next;
  return route;
}

/// Our function for `entry`, or null if the take-over is not to happen in the
/// MLIR of `upstream`.
static void *findOurs(const Entry &entry, void *upstream) {
  static void *payload = nullptr;
  std::optional<LoadedObject> mlir = LoadedObject::holding(upstream);
  if (!mlir || !isTakeOverWanted())
    return nullptr;
  if (const Route *earlier = findRouteTo(*mlir))
    return earlier->ours ? dlsym(payload, entry.ourName) : nullptr;
  void *loaded = loadPayload(*mlir);
  return loaded ? dlsym(payload = loaded, entry.ourName) : nullptr;
}

static const Route &findRoute(const Entry &entry, const void *caller) {
  for (const Route *route = routes; route; route = route->next)
    if (route->caller == caller && route->entry == &entry)
      return *route;
  static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&mutex);
  void *upstream = findUpstream(entry.symbol, caller);
  auto *route = static_cast<Route *>(std::malloc(sizeof(Route)));
  if (!route)
    std::abort();
  *route = {routes, &entry, caller, upstream, findOurs(entry, upstream)};
  routes = route;
  pthread_mutex_unlock(&mutex);
  return *route;
}

/// Warns of each MLIR whose passes call its drivers directly, and returns
/// whether there is one.
static bool warnOfUnreachedCalls() {
  bool hasWarned = false;
  std::optional<LoadedObject> object;
  for (int i = mlirExtGetCounters()->isLinked ? 1 : 0;
       (object = LoadedObject::at(i)); ++i) {
    bool isCanonical = false;
    for (const Route *route = routes; route; route = route->next)
      isCanonical |= object->holds(route->upstream) &&
                     (!route->ours || object->holds(route->caller));
    if (isCanonical || !findOwnSymbol(*object, MLIR_EXT_REGION_DRIVER) ||
        object->imports(MLIR_EXT_REGION_DRIVER))
      continue;
    refuse("static linking or -Bsymbolic-functions keeps calls from reaching "
           "it in",
           i == 0 ? program_invocation_name : object->getName());
    hasWarned = true;
  }
  return hasWarned;
}

[[gnu::destructor]] static void reportInactivity() {
  bool hasWarned = isTakeOverWanted() && warnOfUnreachedCalls();
  if (!isStatusWanted() || mlirExtGetCounters()->isActive || hasWarned ||
      (routes && isTakeOverWanted()))
    return;
  // A compiler's driver, or a script, leaves the work to programs that it
  // starts.
  rusage children{};
  getrusage(RUSAGE_CHILDREN, &children);
  if (isTakeOverWanted() && children.ru_maxrss != 0)
    std::fprintf(stderr,
                 "mlir_ext: no call came from %s itself; the programs that it "
                 "started report their own\n",
                 program_invocation_short_name);
  else
    std::fprintf(stderr, "mlir_ext: the take-over is not active in %s: %s\n",
                 program_invocation_short_name,
                 isTakeOverWanted() ? "no call came to it from a shared MLIR"
                                    : "MLIR_EXT_TAKEOVER turns it off");
}

namespace mlir::ext::preload {
// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE(name, member, symbol, Result, parameters, arguments)            \
  Result name parameters asm(symbol);                                          \
  Result name parameters {                                                     \
    static constexpr Entry entry = {symbol, "mlirExt_" #name};                 \
    const Route &route = findRoute(entry, __builtin_return_address(0));        \
    return reinterpret_cast<decltype(&name)>(                                  \
        route.ours ? route.ours : route.upstream) arguments;                   \
  }
MLIR_EXT_ALL_ENTRIES(DEFINE)
// NOLINTEND(bugprone-macro-parentheses)
} // namespace mlir::ext::preload
