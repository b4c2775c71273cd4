//===- Nesting.cpp - How deep an input may be -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/tools/Nesting.h"

#include "mlir_ext/Support/Fingerprint.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Support/thread.h"

#include <csignal>
#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>

namespace mlir::ext {

static constexpr unsigned kMaxRegionDepth = 8192;
/// The generic form takes two brackets for a region, and types and attributes
/// nest too.
static constexpr size_t kMaxBracketDepth = 4 * size_t{kMaxRegionDepth};
/// Only the part that is used takes memory, but all of it takes address space.
static constexpr uint64_t kStackBytes = 512U << 20;
static constexpr uint64_t kUsualStackBytes = 8U << 20;

int runWithLargeStack(function_ref<int()> main) {
  // Under `ulimit -v`, the main thread gets a 16th of the space, and the others
  // share another. One heap less than usual makes up for that.
  rlimit space;
  getrlimit(RLIMIT_AS, &space);
  unsigned numThreads = llvm::hardware_concurrency().compute_thread_count();
  auto getStackBytes = [&](uint64_t numSharing) -> unsigned {
    return std::clamp<uint64_t>(space.rlim_cur / 16 / numSharing,
                                kUsualStackBytes, kStackBytes);
  };
  if (space.rlim_cur != RLIM_INFINITY)
    mallopt(M_ARENA_MAX, static_cast<int>(numThreads));
  // MLIR's thread pool has no setting for this.
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, getStackBytes(numThreads));
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
  int status = EXIT_FAILURE;
  llvm::thread(std::optional(getStackBytes(1)), [&] {
    // LLVM gives the thread a signal stack from malloc. ASan takes it for its
    // own, and would try to unmap it when the thread ends.
    stack_t signalStack;
    sigaltstack(nullptr, &signalStack);
    status = main();
    sigaltstack(&signalStack, nullptr);
  }).join();
  return status;
}

/// The position after the string that starts at `start`.
static size_t skipString(StringRef text, size_t start) {
  size_t i = start + 1;
  while (i < text.size() && text[i] != '"' && text[i] != '\n')
    i += text[i] == '\\' ? 2 : 1;
  return i + 1;
}

static bool startsWithOperator(StringRef text) {
  return StringRef("+-*").contains(text.front()) || text.starts_with("mod") ||
         text.starts_with("div");
}

/// The position of the first bracket that goes too deep, if there is one. Each
/// operator of an affine expression is a level for the parser too.
static std::optional<size_t> findExcessLevel(StringRef text) {
  SmallVector<char> open;
  unsigned numBraces = 0;
  size_t numOperators = 0;
  for (size_t i = 0; i < text.size();) {
    char c = text[i];
    if (c == '"') {
      i = skipString(text, i);
      continue;
    }
    if (c == '/' && text.substr(i).starts_with("//")) {
      i = text.find_first_of("\r\n", i);
      continue;
    }
    if (c == ',' || c == ':' || c == '=' || c == '{' || c == '}')
      numOperators = 0;
    else if (startsWithOperator(text.substr(i)) &&
             ++numOperators > kMaxBracketDepth)
      return i;
    if (c == '{' || c == '(' || c == '[' ||
        (c == '<' && !text.substr(i).starts_with("<="))) {
      open.push_back(c);
      numBraces += c == '{';
      if (numBraces > kMaxRegionDepth || open.size() > kMaxBracketDepth)
        return i;
    } else if (c == '>') {
      if (!open.empty() && open.back() == '<' && text[i - 1] != '-')
        open.pop_back();
    } else if (c == '}' || c == ')' || c == ']') {
      // A `<` may have been a comparison.
      while (!open.empty() && open.back() == '<')
        open.pop_back();
      numBraces -= !open.empty() && open.pop_back_val() == '{';
    }
    ++i;
  }
  return std::nullopt;
}

/// The reader of bytecode needs little stack, so the IR can be measured.
static bool isBytecodeTooDeep(llvm::MemoryBufferRef input,
                              const DialectRegistry &registry) {
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  ScopedDiagnosticHandler silence(&context, [](Diagnostic &) {});
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(input, false),
                             {});
  FallbackAsmResourceMap resources;
  Region top;
  return succeeded(parseSourceFile(
             sources, &top.emplaceBlock(),
             ParserConfig(&context, /*verifyAfterParse=*/false, &resources))) &&
         detail::measureShape(top).depth > kMaxRegionDepth;
}

LogicalResult checkNesting(llvm::MemoryBufferRef input,
                           const DialectRegistry &registry) {
  StringRef text = input.getBuffer();
  std::string place = input.getBufferIdentifier().str();
  if (isBytecode(input)) {
    if (!isBytecodeTooDeep(input, registry))
      return success();
  } else if (std::optional<size_t> position = findExcessLevel(text)) {
    StringRef before = text.take_front(*position);
    place += (":" + Twine(before.count('\n') + 1) + ":" +
              Twine(*position - before.rfind('\n')))
                 .str();
  } else {
    return success();
  }
  llvm::WithColor::error(llvm::errs(), place)
      << "the input is nested too deeply; the limit is " << kMaxRegionDepth
      << " levels of regions, and " << kMaxBracketDepth
      << " of brackets or operators\n";
  return failure();
}

} // namespace mlir::ext
