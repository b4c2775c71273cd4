// RUN: mlir-ext-opt %s --ext-split-loops --mlir-print-local-scope | same-behavior %s - | FileCheck %s
// RUN: mlir-ext-opt %s --ext-simplify-loops=remarks 2>&1 | FileCheck %s --check-prefix=CHECK-WHY

func.func private @work(index, index)

func.func @tiles(%m: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %n = memref.dim %m, %c0 : memref<?xf32>
  scf.for %i = %c0 to %n step %c8 {
    %size = affine.min affine_map<(i)[n] -> (8, n - i)>(%i)[%n]
    func.call @work(%i, %size) : (index, index) -> ()
  }
  return
}

// CHECK: %0 = affine.apply affine_map<()[s0] -> ((s0 floordiv 8) * 8)>()[%dim]
// CHECK-NEXT: scf.for %arg1 = %c0 to %0 step %c8 {
// CHECK-NEXT:   func.call @work(%arg1, %c8) : (index, index) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: scf.for %arg1 = %0 to %dim step %c8 {
// CHECK-NEXT:   %1 = affine.apply affine_map<(d0)[s0] -> (-d0 + s0)>(%arg1)[%dim]
// CHECK-NEXT:   func.call @work(%arg1, %1) : (index, index) -> ()
// CHECK-NEXT: }

// CHECK-WHY: remark: affine.min stays: it is needed, as operand 0 wins with dim(%arg0, 0) = 1, %arg1 = 0,
// CHECK-WHY-SAME: and operand 1 wins with dim(%arg0, 0) = 9, %arg1 = 0; to go, it needs
// CHECK-WHY-SAME: %arg1 + 8 <= %dim, which may fail by up to 7 (%arg1 is at least 0 and a multiple of 8; %dim is at least 0)
