// An op that may round or run in any order does not excuse everything.
// RUN: split-file %s %t
// RUN: not mlir-ext-check %t/original %t/wrong | FileCheck %s

// CHECK-DAG: changes what @narrowed does
// CHECK-DAG: changes what @made_parallel does
// CHECK-DAG: changes what @capped does
// CHECK-DAG: unchecked: @long_sum: {{.*}}so much rounding
// CHECK-DAG: unchecked: @library: {{.*}}new call of @fast_sine
// CHECK: faults: 3, functions that agree: 0

//--- original
func.func @narrowed(%x: f32) -> f32 {
  %r = math.exp %x : f32
  return %r : f32
}
func.func @made_parallel(%m: memref<9xi32>) {
  affine.for %i = 0 to 8 {
    %v = affine.load %m[%i] : memref<9xi32>
    affine.store %v, %m[%i + 1] : memref<9xi32>
  }
  return
}
func.func @capped(%m: memref<?xi8>) -> (index, index) {
  %zero = arith.constant 0 : index
  %tile = arith.constant 128 : index
  %n = memref.dim %m, %zero : memref<?xi8>
  return %n, %tile : index, index
}
func.func @long_sum(%v: vector<64xbf16>) -> bf16 {
  %r = vector.reduction <add>, %v : vector<64xbf16> into bf16
  return %r : bf16
}
func.func @library(%x: f32) -> f32 {
  %r = math.sin %x : f32
  return %r : f32
}
//--- wrong
func.func @narrowed(%x: f32) -> f32 {
  %wide = math.exp %x : f32
  %half = arith.truncf %wide : f32 to f16
  %r = arith.extf %half : f16 to f32
  return %r : f32
}
func.func @made_parallel(%m: memref<9xi32>) {
  affine.parallel (%i) = (0) to (8) {
    %v = affine.load %m[%i] : memref<9xi32>
    affine.store %v, %m[%i + 1] : memref<9xi32>
  }
  return
}
func.func @capped(%m: memref<?xi8>) -> (index, index) {
  %zero = arith.constant 0 : index
  %tile = arith.constant 128 : index
  %n = memref.dim %m, %zero : memref<?xi8>
  %r = arith.minsi %n, %tile : index
  return %r, %tile : index, index
}
func.func @long_sum(%v: vector<64xbf16>) -> bf16 {
  %r = arith.constant 0.0 : bf16
  return %r : bf16
}
func.func private @fast_sine(f32) -> f32
func.func @library(%x: f32) -> f32 {
  %r = func.call @fast_sine(%x) : (f32) -> f32
  return %r : f32
}
