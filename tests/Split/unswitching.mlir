// RUN: mlir-ext-opt %s --ext-split-loops | same-behavior %s - | FileCheck %s
// RUN: mlir-ext-opt %s --ext-split-loops=max-growth=10 | FileCheck %s --check-prefix=SMALL

func.func private @see(index)

// CHECK-LABEL: @before_the_loop
// CHECK: scf.if %arg1
// CHECK-NEXT: scf.for
// CHECK-NOT: scf.if
// SMALL-LABEL: @before_the_loop
// SMALL: scf.for
// SMALL: scf.if
func.func @before_the_loop(%n: index, %more: i1 {llvm.noundef}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    func.call @see(%i) : (index) -> ()
    scf.if %more {
      func.call @see(%n) : (index) -> ()
    }
  }
  return
}

// The condition may be poison if the loop does not run.
// CHECK-LABEL: @if_it_runs
// CHECK: arith.cmpi s
// CHECK-NEXT: scf.if
// CHECK-NEXT: affine.if
// CHECK-NEXT: affine.for
// CHECK-NOT: affine.if
func.func @if_it_runs(%n: index, %k: index) {
  affine.for %i = 0 to %n {
    affine.if affine_set<()[k] : (k >= 3)>()[%k] {
      func.call @see(%i) : (index) -> ()
    } else {
      func.call @see(%n) : (index) -> ()
    }
  }
  return
}

// It may also be poison if the first call ends the program.
// CHECK-LABEL: @after_the_first_call
// CHECK: scf.if
// CHECK-NEXT: call @see(%c0)
// CHECK-NEXT: scf.if %arg1
// CHECK: scf.for %{{.*}} = %c1
// CHECK-NOT: scf.if
func.func @after_the_first_call(%n: index, %more: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %n) -> index {
    func.call @see(%i) : (index) -> ()
    %next = scf.if %more -> index {
      func.call @see(%sum) : (index) -> ()
      scf.yield %i : index
    } else {
      %twice = arith.addi %sum, %sum : index
      scf.yield %twice : index
    }
    scf.yield %next : index
  }
  return %r : index
}

// CHECK-LABEL: @may_divide_by_zero
// CHECK: scf.for
// CHECK: arith.divui
// CHECK: scf.if
func.func @may_divide_by_zero(%n: index, %total: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %share = arith.divui %total, %n : index
    %one = arith.cmpi eq, %share, %c1 : index
    scf.if %one {
      func.call @see(%i) : (index) -> ()
    }
  }
  return
}

// The constraint may overflow on an input for which it never ran.
// CHECK-LABEL: @overflows_if_it_does_not_run
// CHECK: scf.if
// CHECK-NEXT: affine.if
// CHECK-NEXT: affine.for
func.func @overflows_if_it_does_not_run(%n: index, %a: index {llvm.noundef}) {
  affine.for %i = 0 to %n {
    affine.if affine_set<()[s] : (s * 1000 - 7 >= 0)>()[%a] {
      func.call @see(%i) : (index) -> ()
    }
  }
  return
}
