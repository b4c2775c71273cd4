// [0, 1, 2, 3, 4, 4, 4, 4]: the vector is a scalar operand, and says nothing of the loop.
// RUN: mlir-ext-opt %s --ext-range-canonicalize | FileCheck %s --implicit-check-not=arith.minsi

// CHECK: arith.minsi
func.func @f(%v: vector<2xi32>, %out: tensor<8xindex>) -> tensor<8xindex> {
  %c4 = arith.constant 4 : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%v : vector<2xi32>) outs(%out : tensor<8xindex>) {
  ^bb0(%a: vector<2xi32>, %b: index):
    %i = linalg.index 0 : index
    %m = arith.minsi %i, %c4 : index
    linalg.yield %m : index
  } -> tensor<8xindex>
  return %r : tensor<8xindex>
}
