// An `llvm.blockaddress` names a block by its tag, so the tag has to stay even if nothing branches to it.
// RUN: mlir-ext-opt %s --ext-canonicalize=test-convergence | FileCheck %s
// RUN: mlir-ext-opt %s --ext-canonicalize="test-convergence region-simplify=aggressive" | FileCheck %s
// RUN: not mlir-ext-opt %s --ext-canonicalize=corrections=false 2>&1 | FileCheck %s --check-prefix=ERASED
// ERASED: expects an existing block label target

// The two exits are alike, so that there are blocks to merge.
// CHECK-LABEL: @never_reached
// CHECK: llvm.blocktag <id = 1>
// CHECK-NEXT: llvm.unreachable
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

// CHECK-LABEL: @nested
// CHECK-NOT: scf.execute_region
// CHECK: llvm.blocktag <id = 1>
// CHECK: llvm.blocktag <id = 2>
llvm.func @nested() -> !llvm.ptr {
  %p = llvm.blockaddress <function = @nested, tag = <id = 2>> : !llvm.ptr
  llvm.return %p : !llvm.ptr
^label:
  llvm.blocktag <id = 1>
  scf.execute_region {
    llvm.blocktag <id = 2>
    scf.yield
  }
  llvm.br ^label
}

// CHECK-LABEL: @no_tag
// CHECK-NOT: ^bb
llvm.func @no_tag() {
  llvm.return
^dead:
  llvm.return
}
