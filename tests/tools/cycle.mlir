// RUN: mlir-opt %s --load-pass-plugin=%S/libPlantedFault.so --pass-pipeline='builtin.module(planted-faults)' 2>&1 \
// RUN:   | FileCheck %s

func.func @f(%a: i32) -> i32 {
  %one = arith.constant 1 : i32
  %r = arith.addi %a, %one : i32
  return %r : i32
}

// CHECK: warning: rewriting does not converge, because of a cycle: fold of arith.addi, pattern planted::ConstantFirst
// CHECK: note: fold of arith.addi
// CHECK-NEXT: before: %0 = arith.addi %c1_i32, %arg0 : i32
// CHECK-NEXT: after: %0 = arith.addi %arg0, %c1_i32 : i32
// CHECK: note: pattern planted::ConstantFirst
// CHECK-NEXT: before: %0 = arith.addi %arg0, %c1_i32 : i32
// CHECK-NEXT: after: %0 = arith.addi %c1_i32, %arg0 : i32
