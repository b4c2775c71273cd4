// A tensor of under 4 elements gives zeros. A transfer on a tensor is speculatable, so upstream's pass hoists it.
// RUN: mlir-ext-opt %s --ext-range-canonicalize --loop-invariant-code-motion | same-behavior %s -

func.func @f(%t: tensor<?xi32>, %k: index) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant 0 : i32
  %zero = arith.constant dense<0> : vector<4xi32>
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %end = affine.apply affine_map<()[n] -> (n floordiv 4 * 4)>()[%n]
  %r = scf.for %i = %c0 to %end step %c4 iter_args(%sum = %zero) -> vector<4xi32> {
    %head = vector.transfer_read %t[%c0], %pad : tensor<?xi32>, vector<4xi32>
    %here = vector.transfer_read %t[%i], %pad : tensor<?xi32>, vector<4xi32>
    %p = arith.muli %head, %here : vector<4xi32>
    %s = arith.addi %sum, %p : vector<4xi32>
    scf.yield %s : vector<4xi32>
  }
  return %r : vector<4xi32>
}
