//===- Version.cpp - One state of a function, ready to be run -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Check/Version.h"

#include "mlir_ext/Support/Walk.h"

namespace mlir::ext::detail {

Version::Version(Program &program, Operation *function, const Outside &outside)
    : program(program), function(function), outside(outside),
      reachable(program.collectReachable(function)) {
  int64_t numLoose = -llvm::count_if(getSignature(function).getResults(),
                                     llvm::IsaPred<BaseMemRefType>);
  for (Operation *symbol : reachable)
    forEachOp(symbol->getRegions(), [&](Operation *op) {
      StringRef name = op->getName().getStringRef();
      numLoose += name.ends_with(".alloc") - name.ends_with(".dealloc");
      usesTensors |=
          llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>);
      mayNotEnd |= op->getNumSuccessors() != 0 || name.contains(".while");
      hasParallelLoop |= name.ends_with(".parallel") || name == "scf.forall";
      if (!op->isRegistered())
        unregisteredOps.insert(name);
    });
  mayLeak = numLoose > 0;
}

RunOptions Version::getRunOptions(int64_t maxSteps) const {
  RunOptions options{maxSteps, /*isOriginal=*/pass == 0};
  options.outside = &outside;
  options.bindings = bindings;
  return options;
}

} // namespace mlir::ext::detail
