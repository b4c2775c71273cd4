// Without the other pattern, the cast would move into the op, which a dry run has to see.
// RUN: mlir-ext-opt %s --ext-canonicalize=disable-patterns=InferStaticShapeOfOperands | FileCheck %s

#each = affine_map<(i) -> (i)>

// The body is too long to copy, and only the dynamic size hides that the operands differ in size.
// CHECK-LABEL: @cast_of_long_generic
// CHECK: outs(%arg1 : tensor<?xf32>)
func.func @cast_of_long_generic(%in: tensor<3xf32>, %out: tensor<?xf32>) -> tensor<4xf32> {
  %power = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]}
      ins(%in : tensor<3xf32>) outs(%out : tensor<?xf32>) {
  ^bb0(%x0: f32, %old: f32):
    %x1 = arith.mulf %x0, %x0 : f32
    %x2 = arith.mulf %x1, %x0 : f32
    %x3 = arith.mulf %x2, %x0 : f32
    %x4 = arith.mulf %x3, %x0 : f32
    %x5 = arith.mulf %x4, %x0 : f32
    %x6 = arith.mulf %x5, %x0 : f32
    %x7 = arith.mulf %x6, %x0 : f32
    %x8 = arith.mulf %x7, %x0 : f32
    %x9 = arith.mulf %x8, %x0 : f32
    %x10 = arith.mulf %x9, %x0 : f32
    %x11 = arith.mulf %x10, %x0 : f32
    %x12 = arith.mulf %x11, %x0 : f32
    %x13 = arith.mulf %x12, %x0 : f32
    %x14 = arith.mulf %x13, %x0 : f32
    %x15 = arith.mulf %x14, %x0 : f32
    %x16 = arith.mulf %x15, %x0 : f32
    %x17 = arith.mulf %x16, %x0 : f32
    linalg.yield %x17 : f32
  } -> tensor<?xf32>
  %r = tensor.cast %power : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
