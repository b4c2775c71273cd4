// An `llvm.blockaddress` names a block by its tag, so that block has to stay even if nothing branches to it.
// RUN: mlir-ext-opt %s --ext-canonicalize=test-convergence | FileCheck %s
// RUN: mlir-ext-opt %s --ext-canonicalize="test-convergence region-simplify=aggressive" | FileCheck %s
// RUN: not mlir-ext-opt %s --ext-canonicalize=corrections=false 2>&1 | FileCheck %s --check-prefix=ERASED
// ERASED: expects an existing block label target

// The two exits are alike, so that there are blocks to merge.
// CHECK-LABEL: @never_reached
// CHECK: llvm.blocktag <id = 1>
llvm.func @never_reached(%c: i1) -> !llvm.ptr {
  %p = llvm.blockaddress <function = @never_reached, tag = <id = 1>> : !llvm.ptr
  llvm.cond_br %c, ^left, ^right
^left:
  llvm.return %p : !llvm.ptr
^right:
  llvm.return %p : !llvm.ptr
^label:
  llvm.blocktag <id = 1>
  llvm.return %p : !llvm.ptr
}

// CHECK-LABEL: @cut_off
// CHECK-NOT: cf.cond_br
// CHECK: llvm.blocktag <id = 1>
llvm.func @cut_off() -> !llvm.ptr {
  %true = arith.constant true
  %p = llvm.blockaddress <function = @cut_off, tag = <id = 1>> : !llvm.ptr
  cf.cond_br %true, ^exit, ^label
^label:
  llvm.blocktag <id = 1>
  llvm.return %p : !llvm.ptr
^exit:
  llvm.return %p : !llvm.ptr
}

// CHECK-LABEL: @no_tag
// CHECK-NOT: ^bb
llvm.func @no_tag() {
  llvm.return
^dead:
  llvm.return
}
