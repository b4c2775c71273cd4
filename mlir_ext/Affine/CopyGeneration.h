//===- CopyGeneration.h - Copies into fast memory ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_AFFINE_COPYGENERATION_H
#define MLIR_EXT_AFFINE_COPYGENERATION_H

#include "mlir/IR/Operation.h"

namespace mlir::ext::detail {

struct CopyOptions {
  uint64_t capacityInKiB;
  unsigned fastSpace;
  unsigned slowSpace;
  unsigned tagSpace;
  bool usesDma;
  bool skipsStridedLoops;
  bool assumesNoAlias;
};

/// Does the work of `--ext-affine-data-copy-generate`, but for the clean-up.
/// Returns the ops that it created or edited.
///
///   affine.for %i = 8 to 24 { affine.load %slow[%i] }
///   ->  %fast = memref.alloc() : memref<16xf32, 1>, and a loop that fills it
///       affine.for %i = 8 to 24 { affine.load %fast[%i - 8] }
SmallVector<Operation *> generateCopies(Operation *root,
                                        const CopyOptions &options);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_AFFINE_COPYGENERATION_H
