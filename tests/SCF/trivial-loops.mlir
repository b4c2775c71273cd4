// RUN: mlir-ext-opt %s --ext-range-canonicalize | same-behavior %s - | FileCheck %s --check-prefixes=CHECK,KEEP
// RUN: mlir-ext-opt %s --ext-range-canonicalize='promote-single-iter at-most-once-to-if' \
// RUN:   | same-behavior %s - | FileCheck %s --check-prefixes=CHECK,PROMOTE

func.func private @see(index)

// CHECK-LABEL: @never
// CHECK-NEXT: return
func.func @never(%n: index, %step: index) -> index {
  %before = affine.min affine_map<()[n] -> (n, 3)>()[%n]
  %r = scf.for %i = %n to %before step %step iter_args(%x = %n) -> index {
    scf.yield %i : index
  }
  return %r : index
}

// CHECK-LABEL: @once
// KEEP: scf.forall (%{{.*}}, %{{.*}}) =
// KEEP: scf.parallel
// PROMOTE: scf.forall (%{{[a-z0-9]+}}) in (3)
// PROMOTE-NOT: scf.parallel
func.func @once(%n: index) -> index {
  %eight = arith.constant 8 : index
  %size = affine.apply affine_map<()[n] -> (n mod 4 + 3)>()[%n]
  scf.forall (%i, %j) = (2, 0) to (%size, 3) step (8, 1) {
    %at = affine.apply affine_map<(i, j) -> (i * 10 + j)>(%i, %j)
    func.call @see(%at) : (index) -> ()
  }
  %sum = scf.parallel (%i) = (%size) to (%eight) step (%eight) init (%n) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %c = arith.addi %a, %b : index
      scf.reduce.return %c : index
    }
  }
  return %sum : index
}

// CHECK-LABEL: @at_most_once
// KEEP: scf.for
// PROMOTE: scf.if
func.func @at_most_once(%n: index) -> index {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %end = arith.minsi %n, %four : index
  %r = scf.for %i = %zero to %end step %four iter_args(%x = %n) -> index {
    func.call @see(%x) : (index) -> ()
    scf.yield %i : index
  }
  return %r : index
}

// CHECK-LABEL: @induction_variable_stays_a_dimension
func.func @induction_variable_stays_a_dimension(%data: memref<16xindex>) {
  %one = arith.constant 1 : index
  affine.for %i = 0 to 8 {
    %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
    scf.for %j = %i to %next step %one {
      %twice = affine.apply affine_map<()[j] -> (j * 2)>()[%j]
      memref.store %j, %data[%twice] : memref<16xindex>
    }
  }
  return
}

// CHECK-LABEL: @output_without_an_insertion
// PROMOTE-NEXT: return %arg0
func.func @output_without_an_insertion(%a: tensor<4xi8>) -> tensor<4xi8> {
  %r = scf.forall (%i) in (1) shared_outs(%x = %a) -> tensor<4xi8> {
    scf.forall.in_parallel {
    }
  }
  return %r : tensor<4xi8>
}
