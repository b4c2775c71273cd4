// RUN: mlir-ext-opt %s --ext-range-canonicalize | same-behavior %s - | FileCheck %s

func.func private @work(index, index)

func.func @tiles(%n: index) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %end = affine.apply affine_map<()[n] -> (n floordiv 8 * 8)>()[%n]
  scf.for %i = %c0 to %end step %c8 {
    %size = affine.min affine_map<(i)[n] -> (8, n - i)>(%i)[%n]
    %inside = arith.cmpi slt, %i, %n : index
    scf.if %inside {
      func.call @work(%i, %size) : (index, index) -> ()
    }
  }
  return
}

// CHECK: scf.for %arg1 = %c0 to %0 step %c8 {
// CHECK-NEXT: %c8_0 = arith.constant 8 : index
// CHECK-NEXT: func.call @work(%arg1, %c8_0) : (index, index) -> ()
// CHECK-NEXT: }
