// @f(false, 3) is 3.
// RUN: mlir-ext-opt %s --ext-range-canonicalize | same-behavior %s -

func.func @f(%overlaps: i1, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %halo = arith.subi %c0, %c1 : index
  %size = scf.if %overlaps -> index {
    %t = tensor.empty(%halo) : tensor<?xi32>
    %d = tensor.dim %t, %c0 : tensor<?xi32>
    scf.yield %d : index
  } else {
    scf.yield %n : index
  }
  %r = arith.minsi %size, %c8 : index
  return %r : index
}
