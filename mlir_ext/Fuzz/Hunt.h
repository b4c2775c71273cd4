//===- Hunt.h - Searches for wrong rewrites ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_FUZZ_HUNT_H
#define MLIR_EXT_FUZZ_HUNT_H

#include "mlir_ext/Support/Random.h"
#include "mlir_ext/Validate/Check/PipelineCheck.h"

#include <map>

namespace mlir::ext::fuzz {
using namespace detail;

/// Tries one program after another, and validates each rewrite in each.
///
/// It keeps a few programs for each pattern or folder that has fired, and
/// mutates those of each about equally often. So a rare pattern is tried as
/// hard as a common one.
class Hunt {
public:
  struct Bucket {
    /// The pattern, folder or pass, and the symptom.
    std::string kind;
    Finding finding;
    std::string program;
    uint64_t count = 0;
  };

  Hunt(PassManager &passes, uint64_t seed, unsigned timeout);

  /// Every second program is a seed as it is, until each has had its turn.
  void addSeed(std::string program) { seeds.push_back(std::move(program)); }

  /// Tries the next program. Returns a bucket of a kind that is new, or a
  /// shorter program for one that is known, or else null.
  const Bucket *step();

  /// By kind.
  std::map<std::string, Bucket> buckets;
  /// How often each pattern or folder has fired, and how often its result was
  /// executed too.
  std::map<std::string, uint64_t> fired, validated;
  uint64_t numPrograms = 0;
  /// Those that verified, and were compared on some input.
  uint64_t numChecked = 0;

private:
  /// Null for a program that is to be generated.
  const std::string *pickParent();
  void keep(const Report &report);

  PassManager &passes;
  PipelineOptions options;
  Random random;
  std::vector<std::string> seeds;
  size_t numSeedsTried = 0;
  std::map<std::string, std::vector<std::string>> examples;
};

} // namespace mlir::ext::fuzz

#endif // MLIR_EXT_FUZZ_HUNT_H
