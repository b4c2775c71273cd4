// RUN: mlir-ext-opt %s --ext-range-canonicalize | FileCheck %s --implicit-check-not='?'

// CHECK: tensor.extract_slice {{.*}} to tensor<8xf32>
// CHECK: linalg.exp ins({{.*}} : tensor<8xf32>)
// CHECK: memref.subview {{.*}} [8] [1] : memref<32xf32> to memref<8xf32, strided<[1], offset: ?>>
// CHECK: linalg.fill {{.*}} outs({{.*}} : memref<8xf32, strided<[1], offset: ?>>)
func.func @tiles(%input: tensor<32xf32>, %buffer: memref<32xf32>, %fill: f32) -> tensor<32xf32> {
  %zero = arith.constant 0 : index
  %tile = arith.constant 8 : index
  %end = arith.constant 32 : index
  %r = scf.for %i = %zero to %end step %tile iter_args(%whole = %input) -> tensor<32xf32> {
    %size = affine.min affine_map<(i) -> (8, 32 - i)>(%i)
    %slice = tensor.extract_slice %whole[%i] [%size] [1] : tensor<32xf32> to tensor<?xf32>
    %exp = linalg.exp ins(%slice : tensor<?xf32>) outs(%slice : tensor<?xf32>) -> tensor<?xf32>
    %next = tensor.insert_slice %exp into %whole[%i] [%size] [1] : tensor<?xf32> into tensor<32xf32>
    %view = memref.subview %buffer[%i] [%size] [1] : memref<32xf32> to memref<?xf32, strided<[1], offset: ?>>
    linalg.fill ins(%fill : f32) outs(%view : memref<?xf32, strided<[1], offset: ?>>)
    scf.yield %next : tensor<32xf32>
  }
  return %r : tensor<32xf32>
}
