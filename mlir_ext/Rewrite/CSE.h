//===- CSE.h - Common subexpression elimination -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_CSE_H
#define MLIR_EXT_REWRITE_CSE_H

#include "mlir/IR/Dominance.h"
#include "mlir/Pass/Pass.h"

namespace mlir::ext {

struct CSECounts {
  int64_t numReplaced = 0;
  int64_t numDead = 0;
  bool changed = false;
};

/// Does to the ops in `root` what upstream's CSE of MLIR 21 and 22 does, in
/// less time. `dominance` stays valid.
///
///   %a = arith.addi %x, %y        %a = arith.addi %x, %y
///   %b = arith.addi %y, %x   =>   use(%a, %a)
///   use(%a, %b)
CSECounts eliminateCommonSubexpressions(Operation *root,
                                        DominanceInfo &dominance);

/// That as a pass. It has the name of upstream's, `cse`, and is not registered.
std::unique_ptr<Pass> createCSEPass();

} // namespace mlir::ext

#endif // MLIR_EXT_REWRITE_CSE_H
