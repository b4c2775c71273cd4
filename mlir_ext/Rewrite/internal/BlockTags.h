//===- BlockTags.h - Blocks whose address may be taken ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_REWRITE_INTERNAL_BLOCKTAGS_H
#define MLIR_EXT_REWRITE_INTERNAL_BLOCKTAGS_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::ext::detail {

/// An `llvm.blockaddress` names a block by a tag, which is no use of that block
/// but has to exist. So before an unreachable block is erased, this moves each
/// tag in it to a stub at the end of the region:
///
///   ^dead: llvm.blocktag <id = 1>; llvm.call @f(); llvm.return
///   ->  ^stub: llvm.blocktag <id = 1>; llvm.unreachable
void moveTagsToStubs(RewriterBase &rewriter, Block &block);

bool isTagStub(Block &block);

/// At any depth.
bool holdsTagStub(Region &region);

} // namespace mlir::ext::detail

#endif // MLIR_EXT_REWRITE_INTERNAL_BLOCKTAGS_H
