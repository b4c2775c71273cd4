// @main returns 1, from a buffer of 10 elements.
// RUN: mlir-ext-opt %s --ext-hoist-tile-buffers | same-behavior %s -

func.func @f(%n: index, %tile: index) -> i32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %tile iter_args(%sum = %zero) -> i32 {
    %size = affine.min affine_map<(i)[n, t] -> (t, n - i)>(%i)[%n, %tile]
    %b = memref.alloc(%size) : memref<?xi32>
    memref.store %one, %b[%c0] : memref<?xi32>
    %v = memref.load %b[%c0] : memref<?xi32>
    memref.dealloc %b : memref<?xi32>
    %s = arith.addi %sum, %v : i32
    scf.yield %s : i32
  }
  return %r : i32
}
func.func @main() -> i32 {
  %n = arith.constant 10 : index
  %untiled = arith.constant 1152921504606846976 : index
  %r = func.call @f(%n, %untiled) : (index, index) -> i32
  return %r : i32
}
