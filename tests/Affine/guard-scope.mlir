// The interpreter takes such a condition to be undefined for d < 1, so only FileCheck can see this.
// RUN: mlir-ext-opt %s --ext-range-canonicalize | FileCheck %s

// CHECK-LABEL: @condition_may_fail_before_its_division
// CHECK: affine.yield %true
// CHECK: arith.cmpi
func.func @condition_may_fail_before_its_division(%n: index, %d: index) -> i1 {
  %c0 = arith.constant 0 : index
  %r = affine.if affine_set<()[n, d] : (d - 1 >= 0, n floordiv d - 2 >= 0)>()[%n, %d] -> i1 {
    %sure = arith.cmpi sgt, %d, %c0 : index
    affine.yield %sure : i1
  } else {
    %open = arith.cmpi sgt, %d, %c0 : index
    affine.yield %open : i1
  }
  return %r : i1
}
