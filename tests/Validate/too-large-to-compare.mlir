// An argument of a call that is too large to compare is no difference.
// RUN: mlir-ext-check %s --pipeline='builtin.module(canonicalize)' | FileCheck %s
// CHECK: faults: 0, functions that agree: 1

func.func private @use(memref<?x?xf32, strided<[6, 1]>>)
func.func @f(%bytes: memref<2048xi8>, %rows: index) attributes {ext.inputs = [array<i64: 1048576>]} {
  %zero = arith.constant 0 : index
  %six = arith.constant 6 : index
  %view = memref.view %bytes[%zero][] : memref<2048xi8> to memref<2x6xf32>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %view
      : memref<2x6xf32> -> memref<f32>, index, index, index, index, index
  %long = memref.reinterpret_cast %base to offset: [0], sizes: [%rows, %six], strides: [6, 1]
      : memref<f32> to memref<?x?xf32, strided<[6, 1]>>
  func.call @use(%long) : (memref<?x?xf32, strided<[6, 1]>>) -> ()
  return
}
