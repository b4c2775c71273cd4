// RUN: mlir-ext-opt %s --ext-range-canonicalize=remarks --verify-diagnostics
// RUN: mlir-ext-opt %s --ext-range-canonicalize='remarks budget=1' 2>&1 | FileCheck %s

func.func private @opaque() -> index

// CHECK: affine.min stays: the prover ran out of budget
func.func @f(%n: index) -> index {
  %sum = affine.for %i = 0 to %n step 4 iter_args(%x = %n) -> index {
    // expected-remark @+1 {{it is needed, as operand 0 wins with %arg0 = 5, %arg1 = 0, and operand 1 wins with %arg0 = 1, %arg1 = 0;}}
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%n]
    affine.yield %size : index
  }
  // expected-note @+1 {{no source describes this value}}
  %id = func.call @opaque() : () -> index
  // expected-remark @+1 {{a fact is missing}}
  %r = arith.maxsi %id, %n : index
  return %r : index
}

// No square is 2, which the prover cannot tell, so it must not claim an input.
func.func @no_input(%x: i8, %y: i8) -> (i8, i8) {
  %c2 = arith.constant 2 : i8
  %square = arith.muli %x, %x : i8
  %never = arith.cmpi eq, %square, %c2 : i8
  %r = scf.if %never -> i8 {
    // expected-remark @+1 {{nothing was proved}}
    %low = arith.minsi %y, %c2 : i8
    scf.yield %low : i8
  } else {
    scf.yield %y : i8
  }
  // expected-remark @+1 {{it is needed, as operand 0 wins with %arg1 = 0, and operand 1 wins with %arg1 =}}
  %unsigned = arith.minui %y, %c2 : i8
  return %r, %unsigned : i8, i8
}

// The one input that needs each of these is undefined before it gets there.
func.func @undefined_earlier(%n: index, %data: memref<?xindex>) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = memref.load %data[%c0] : memref<?xindex>
  %share = arith.divui %first, %n : index
  // expected-remark @+1 {{nothing was proved}}
  %divisor = arith.maxui %n, %c1 : index
  %size = memref.dim %data, %c0 : memref<?xindex>
  // expected-remark @+1 {{nothing was proved}}
  %length = arith.maxsi %size, %c1 : index
  return %share, %divisor, %length : index, index, index
}
