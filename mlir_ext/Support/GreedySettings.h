//===- GreedySettings.h - Upstream's later driver settings ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_SUPPORT_GREEDYSETTINGS_H
#define MLIR_EXT_SUPPORT_GREEDYSETTINGS_H

#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/ADT/STLExtras.h"

#include <array>
#include <atomic>
#include <new>

// `Config` is `GreedyRewriteConfig`, or a test's imitation of a later one.

namespace mlir::ext::detail {

template <typename Config>
using CSESettingOf =
    decltype(std::declval<Config>().isCSEBetweenIterationsEnabled());

template <typename Config>
bool asksForCSE([[maybe_unused]] const Config &config) {
  if constexpr (llvm::is_detected<CSESettingOf, Config>::value)
    return config.isCSEBetweenIterationsEnabled();
  else
    return false;
}

/// The settings of `Config` that our drivers do not read. C++ cannot list
/// members, and a new one may fill padding and leave the size as it was. So
/// they are found as the bits that the constructor writes and no known setter
/// does.
template <typename Config>
class UnknownSettings {
public:
  UnknownSettings() {
    Bytes members = findWrittenBits([](void *place) { new (place) Config; });
    Bytes known = findWrittenBits(
        [](void *place) { setKnownSettings(*static_cast<Config *>(place)); });
    for (size_t i = 0; i != sizeof(Config); ++i)
      if (auto mask = static_cast<unsigned char>(members[i] & ~known[i]))
        masks.emplace_back(i, mask);
  }

  bool exist() const { return !masks.empty(); }

  /// Whether `config` has one that is not at its default.
  bool areSetIn(const Config &config) const {
    const auto *given = reinterpret_cast<const unsigned char *>(&config);
    const auto *usual = reinterpret_cast<const unsigned char *>(&defaults);
    return llvm::any_of(masks, [&](std::pair<size_t, unsigned char> part) {
      return (given[part.first] ^ usual[part.first]) & part.second;
    });
  }

private:
  using Bytes = std::array<unsigned char, sizeof(Config)>;

  static void setKnownSettings(Config &config) {
    config.setUseTopDownTraversal(false);
    config.setRegionSimplificationLevel(GreedySimplifyRegionLevel::Normal);
    config.setMaxIterations(1);
    config.setMaxNumRewrites(1);
    config.setScope(nullptr);
    config.setStrictness(GreedyRewriteStrictness::AnyOp);
    config.setListener(nullptr);
    config.enableFolding(false);
    config.enableConstantCSE(false);
    if constexpr (llvm::is_detected<CSESettingOf, Config>::value)
      config.enableCSEBetweenIterations(false);
  }

  /// A bit is written if it comes out the same over zeros and over ones.
  static Bytes findWrittenBits(void (*write)(void *)) {
    // A compiler that saw the constructor would drop the filling before it.
    void (*volatile opaque)(void *) = write;
    alignas(Config) Bytes zeros;
    alignas(Config) Bytes ones;
    zeros.fill(0);
    ones.fill(0xFF);
    opaque(zeros.data());
    opaque(ones.data());
    Bytes written;
    for (size_t i = 0; i != written.size(); ++i)
      written[i] = ~(zeros[i] ^ ones[i]);
    return written;
  }

  Config defaults;
  /// The position of each byte that holds unknown bits, and those bits.
  SmallVector<std::pair<size_t, unsigned char>, 0> masks;
};

/// Says so, once in a process, if `config` asks for what we cannot give. It is
/// no diagnostic, as a context without a handler would drop that.
template <typename Config>
void reportUnknownSettings(const Config &config) {
  static const UnknownSettings<Config> unknown;
  static std::atomic<bool> isReported = false;
  if (unknown.areSetIn(config) && !isReported.exchange(true))
    llvm::errs() << "mlir_ext: warning: a GreedyRewriteConfig has a setting "
                    "that is newer than mlir_ext, whose drivers run as if it "
                    "had its default\n";
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_SUPPORT_GREEDYSETTINGS_H
