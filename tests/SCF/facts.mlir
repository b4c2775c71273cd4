// RUN: mlir-ext-opt %s --ext-range-canonicalize | same-behavior %s - | FileCheck %s --implicit-check-not=affine.min --implicit-check-not=affine.max

#tile = affine_map<(i)[size, end] -> (size, end - i)>
#positive = affine_map<(x) -> (x, 1)>
func.func private @see(index)

// CHECK-LABEL: @symbolic_step
func.func @symbolic_step(%step: index, %count: index) {
  %zero = arith.constant 0 : index
  %end = affine.apply affine_map<()[a, b] -> (a * b)>()[%step, %count]
  scf.for %i = %zero to %end step %step {
    %size = affine.min #tile(%i)[%step, %end]
    func.call @see(%size) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @partial_tiles
// CHECK-COUNT-2: affine.min
func.func @partial_tiles() {
  %one = arith.constant 1 : index
  %four = arith.constant 4 : index
  %end = arith.constant 16 : index
  scf.parallel (%offset, %ragged) = (%one, %four) to (%end, %end) step (%four, %end) {
    %a = affine.min #tile(%offset)[%four, %end]
    %b = affine.min affine_map<(i, j) -> (8, 13 + j - i)>(%offset, %ragged)
    func.call @see(%a) : (index) -> ()
    func.call @see(%b) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @both_branches
func.func @both_branches(%n: index) {
  %zero = arith.constant 0 : index
  %isPositive = arith.cmpi sgt, %n, %zero : index
  scf.if %isPositive {
    %a = affine.max #positive(%n)
    func.call @see(%a) : (index) -> ()
  } else {
    %b = affine.max #positive(%n)
    func.call @see(%b) : (index) -> ()
  }
  return
}

// A loop that runs has a positive end; after it, that is unknown again. So it
// is for an op that may be hoisted out of the loop.
// CHECK-LABEL: @only_inside
// CHECK: scf.forall
// CHECK-NEXT: %[[HOISTABLE:.*]] = affine.max
// CHECK-NEXT: call @see(%[[HOISTABLE]])
// CHECK-NOT: affine.max
// CHECK: }
// CHECK: affine.max
func.func @only_inside(%n: index) -> index {
  scf.forall (%i) in (%n) {
    %hoistable = affine.max #positive(%n)
    func.call @see(%hoistable) : (index) -> ()
    %inside = affine.max affine_map<(i, n) -> (n - i, 1)>(%i, %n)
    func.call @see(%inside) : (index) -> ()
  }
  %outside = affine.max #positive(%n)
  return %outside : index
}
