// RUN: mlir-ext-opt %s --ext-simplify-loops=report 2>&1 | FileCheck %s
// RUN: mlir-ext-opt %s --ext-simplify-loops=promote-single-iter=false | FileCheck %s --check-prefix=KEEP

// CHECK: ops loops min/max guards unnormalized
// CHECK-NEXT: ranges {{[0-9]+}} 1 1 0 1
// CHECK-NEXT: structures {{[0-9]+}} 0 0 1 0
// CHECK-NEXT: normalize {{-?[0-9]+}} 0 0 0 1
// CHECK: left {{[0-9]+}} 1 0 0 0
// KEEP-COUNT-2: affine.for
func.func @f(%out: memref<16xindex>) {
  affine.for %i = 0 to 16 step 4 {
    affine.for %j = 2 to 3 {
      affine.if affine_set<(i) : (i >= 0)>(%i) {
        %size = affine.min affine_map<(i) -> (4, 16 - i)>(%i)
        affine.store %size, %out[%i + %j] : memref<16xindex>
      }
    }
  }
  return
}
