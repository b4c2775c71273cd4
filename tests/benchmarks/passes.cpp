//===- passes.cpp - Upstream's passes against ours ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// passes [FILE...]

#include "tests/benchmarks/Harness.h"

using namespace mlir;
using namespace mlir::ext::test;

namespace {
struct Pairing {
  const char *ours;
  const char *upstream;
};
} // namespace

static constexpr Pairing kPairings[] = {
    {"ext-simplify-loops",
     "canonicalize, func.func(affine-loop-normalize{promote-single-iter=1}, "
     "affine-simplify-structures), scf-for-loop-canonicalization, "
     "func.func(affine-simplify-min-max), canonicalize"},
    {"ext-canonicalize", "canonicalize"},
    {"ext-range-canonicalize",
     "scf-for-loop-canonicalization, func.func(affine-simplify-min-max)"},
    {"ext-affine-loop-normalize", "func.func(affine-loop-normalize)"},
    {"ext-affine-simplify-structures", "func.func(affine-simplify-structures)"},
    {"ext-affine-data-copy-generate", "func.func(affine-data-copy-generate)"},
};

int main(int argc, char **argv) {
  StringRef only;
  if (argc > 1 && StringRef(argv[1]).starts_with("--ext-")) {
    only = StringRef(argv[1]).drop_front(2);
    --argc;
    ++argv;
  }
  auto generate = [] { return std::vector{generateTiledInput(1000)}; };
  for (const Input &input : readInputs(argc, argv, generate)) {
    Side theirs(input, /*isOurs=*/false);
    Side ours(input, /*isOurs=*/true);
    for (const Pairing &pairing : kPairings)
      if (only.empty() || only == pairing.ours)
        report(
            input.name + " " + pairing.ours,
            [&] { return theirs.timePasses(pairing.upstream); },
            [&] { return ours.timePasses(pairing.ours); });
  }
}
