// RUN: mlir-ext-opt %s --ext-simplify-loops | same-behavior %s - | FileCheck %s

func.func private @work(index, index)

func.func @tiles() {
  affine.for %i = 0 to 96 step 32 {
    %n = affine.min affine_map<(i) -> (32, 96 - i)>(%i)
    affine.for %j = 0 to 32 step 32 {
      %m = affine.min affine_map<(j, n) -> (32, n - j)>(%j, %n)
      func.call @work(%i, %m) : (index, index) -> ()
    }
  }
  return
}

// CHECK:      func.func @tiles() {
// CHECK-NEXT:   %c32 = arith.constant 32 : index
// CHECK-NEXT:   affine.for %arg0 = 0 to 3 {
// CHECK-NEXT:     %0 = affine.apply affine_map<(d0) -> (d0 * 32)>(%arg0)
// CHECK-NEXT:     func.call @work(%0, %c32) : (index, index) -> ()
// CHECK-NEXT:   }
// CHECK-NEXT:   return
// CHECK-NEXT: }
