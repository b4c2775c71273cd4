// The distance between the bounds of these loops need not fit in an index.
// RUN: mlir-ext-opt %s --ext-affine-loop-normalize=remarks --verify-diagnostics | same-behavior %s - | FileCheck %s
// RUN: mlir-ext-opt %s --ext-simplify-loops | same-behavior %s -
// RUN: mlir-ext-opt %s --ext-split-loops | same-behavior %s -
// RUN: mlir-ext-opt %s --ext-range-canonicalize=at-most-once-to-if | same-behavior %s -

func.func private @see(index)

// CHECK-LABEL: @symbolic
// CHECK: affine.max
// CHECK-NEXT: affine.for %{{.*}} = 0 to affine_map<()[s0, s1] -> ((s0 - s1) ceildiv 3)>
func.func @symbolic(%first: index, %end: index) attributes {ext.inputs = [
    array<i64: 9223372036854775807, -9223372036854775808>, array<i64: -9223372036854775808, -9223372036854775800>]} {
  affine.for %i = %first to %end step 3 {
    %size = affine.min affine_map<(i)[end] -> (3, end - i)>(%i)[%end]
    func.call @see(%size) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @order_is_known
// CHECK-NOT: affine.max
// CHECK: affine.for %{{.*}} = 0 to
func.func @order_is_known(%m: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xi8>
  affine.for %i = 1 to %n step 2 {
    func.call @see(%i) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @few_large_steps
func.func @few_large_steps(%first: index, %end: index) attributes {ext.inputs = [
    array<i64: -6000000000000000000, 6000000000000000000>]} {
  // expected-remark @+1 {{the distance between its bounds may not fit in an index}}
  affine.for %i = %first to %end step 1000000000000000000 {
    func.call @see(%i) : (index) -> ()
  }
  return
}
