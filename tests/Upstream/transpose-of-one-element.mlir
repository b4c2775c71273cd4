// Upstream goes by way of an op on which the verifier crashes. We get to the same result without it.
// RUN: mlir-ext-opt %s --ext-canonicalize | same-behavior %s - | FileCheck %s
// RUN: mlir-opt %s --canonicalize | FileCheck %s
// RUN: mlir-ext-check %s --pipeline='builtin.module(ext-canonicalize)' --each-rewrite

// CHECK: linalg.broadcast ins(%arg0 : tensor<f32>) outs(%arg2 : tensor<3x4x2xf32>) dimensions = [2, 0, 1]
// CHECK-NEXT: return
func.func @f(%x: tensor<f32>, %first: tensor<2x3x4xf32>, %second: tensor<3x4x2xf32>) -> tensor<3x4x2xf32> {
  %all = linalg.broadcast ins(%x : tensor<f32>) outs(%first : tensor<2x3x4xf32>) dimensions = [0, 1, 2]
  %r = linalg.transpose ins(%all : tensor<2x3x4xf32>) outs(%second : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  return %r : tensor<3x4x2xf32>
}
