// Only its fold ends upstream's hoisting of such a cast.
// RUN: mlir-ext-opt %s --ext-canonicalize='fold=false test-convergence' | same-behavior %s - | FileCheck %s
// CHECK: linalg.fill {{.*}} outs(%arg0 :

func.func @f(%t: tensor<?xf32>, %x: f32) -> (tensor<?xf32>, tensor<?xf32>) {
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<?xf32>) -> tensor<?xf32>
  %same = tensor.cast %filled : tensor<?xf32> to tensor<?xf32>
  return %filled, %same : tensor<?xf32>, tensor<?xf32>
}
