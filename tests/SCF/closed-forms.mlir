// RUN: mlir-ext-opt %s --ext-simplify-loops | same-behavior %s - | FileCheck %s

func.func private @see(index, index)

// CHECK-LABEL: @counts
// CHECK-NOT: scf.for
// CHECK: return
func.func @counts(%from: i8, %to: i8, %start: i32, %amount: i32) -> (i32, i8) {
  %c3 = arith.constant 3 : i8
  %r:2 = scf.for %i = %from to %to step %c3 iter_args(%left = %start, %last = %to) -> (i32, i8) : i8 {
    %less = arith.subi %left, %amount : i32
    %square = arith.muli %i, %i : i8
    scf.yield %less, %square : i32, i8
  }
  return %r#0, %r#1 : i32, i8
}

// CHECK-LABEL: @affine_counts
// CHECK-NOT: affine.for
// CHECK: return
func.func @affine_counts(%n: index, %start: i16) -> i16 {
  %c5 = arith.constant 5 : i16
  %r = affine.for %i = 1 to %n step 2 iter_args(%sum = %start) -> i16 {
    %more = arith.addi %sum, %c5 : i16
    affine.yield %more : i16
  }
  return %r : i16
}

// The sum reads every iteration, and the division is undefined if none runs.
// CHECK-LABEL: @no_closed_form
// CHECK-COUNT-2: scf.for
func.func @no_closed_form(%n: i8) -> (i8, i8) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c0) -> i8 : i8 {
    %more = arith.addi %a, %i : i8
    scf.yield %more : i8
  }
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c0) -> i8 : i8 {
    %part = arith.divui %i, %n : i8
    %both = arith.divui %sum, %n : i8
    %r = arith.addi %part, %both : i8
    scf.yield %r : i8
  }
  return %sum, %last : i8, i8
}

// CHECK-LABEL: @packed_axes
// CHECK: scf.forall (%[[I:.*]], %[[J:.*]]) in (5, 7)
// CHECK-NEXT: call @see(%[[I]], %[[J]])
// CHECK: scf.forall (%{{.*}}, %{{.*}}, %{{.*}}) in (2, 3, 4)
// CHECK-NEXT: call @see
// CHECK: affine.parallel (%[[I:.*]], %[[J:.*]]) = (0, 0) to (3, 4)
// CHECK-NEXT: call @see(%[[I]], %[[J]])
// CHECK: scf.forall (%{{[a-z0-9]*}}) in (36)
func.func @packed_axes() {
  %c7 = arith.constant 7 : index
  scf.forall (%p) in (35) {
    %row = arith.divui %p, %c7 : index
    %column = arith.remsi %p, %c7 : index
    func.call @see(%row, %column) : (index, index) -> ()
  }
  scf.forall (%p) in (24) {
    %digits:3 = affine.delinearize_index %p into (2, 3, 4) : index, index, index
    func.call @see(%digits#0, %digits#1) : (index, index) -> ()
    func.call @see(%digits#2, %c7) : (index, index) -> ()
  }
  affine.parallel (%p) = (0) to (12) {
    %row = affine.apply affine_map<(p) -> (p floordiv 4)>(%p)
    %column = affine.apply affine_map<(p) -> (p mod 4)>(%p)
    func.call @see(%row, %column) : (index, index) -> ()
  }
  scf.forall (%p) in (36) {
    %row = arith.divui %p, %c7 : index
    func.call @see(%row, %c7) : (index, index) -> ()
  }
  return
}

// The sizes may differ if the loop does not run.
// CHECK-LABEL: @dynamic_shapes
// CHECK: scf.for
// CHECK-NEXT: arith.addi
func.func @dynamic_shapes(%n: index, %v: tensor<?xi32>, %w: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%unused = %v) -> tensor<?xi32> {
    %sum = arith.addi %v, %w : tensor<?xi32>
    scf.yield %sum : tensor<?xi32>
  }
  return %last : tensor<?xi32>
}
