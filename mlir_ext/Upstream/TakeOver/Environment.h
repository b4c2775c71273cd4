//===- Environment.h - The take-over's variables ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_TAKEOVER_ENVIRONMENT_H
#define MLIR_EXT_UPSTREAM_TAKEOVER_ENVIRONMENT_H

#include <cstdlib>
#include <string_view>

namespace mlir::ext::detail {

/// Empty if the variable is not set.
inline std::string_view getVariable(const char *name) {
  const char *value = std::getenv(name);
  return value ? value : "";
}

inline bool isSwitchedOn(const char *name, bool byDefault = false) {
  std::string_view value = getVariable(name);
  return value.empty() ? byDefault
                       : value != "0" && value != "no" && value != "off" &&
                             value != "false";
}

inline bool isTakeOverWanted() {
  return isSwitchedOn("MLIR_EXT_TAKEOVER", /*byDefault=*/true);
}
/// For the switch of one part of the take-over.
inline bool isPartOn(const char *name) {
  return isTakeOverWanted() && isSwitchedOn(name, /*byDefault=*/true);
}
inline bool isStatusWanted() { return isSwitchedOn("MLIR_EXT_STATUS"); }
inline bool isPatternCheckWanted() {
  return isSwitchedOn("MLIR_EXT_CHECK_PATTERNS");
}

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_TAKEOVER_ENVIRONMENT_H
