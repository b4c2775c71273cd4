// RUN: pixel-opt %s --pixel-simplify | FileCheck %s
// RUN: FileCheck %s < %S/simplified/simplify.mlir

// The mean of two channels is a channel again.
// CHECK-LABEL: @blend
// CHECK: %[[MEAN:.*]] = arith.div
// CHECK-NEXT: return %[[MEAN]]
func.func @blend(%a: i32, %b: i32) -> i32 {
  %x = pixel.saturate %a
  %y = pixel.saturate %b
  %c2 = arith.constant 2 : i32
  %sum = arith.addi %x, %y : i32
  %mean = arith.divsi %sum, %c2 : i32
  %result = pixel.saturate %mean
  return %result : i32
}

// This can reach 256.
// CHECK-LABEL: @brighten
// CHECK: %[[SUM:.*]] = arith.addi
// CHECK-NEXT: pixel.saturate %[[SUM]]
func.func @brighten(%a: i32) -> i32 {
  %x = pixel.saturate %a
  %c1 = arith.constant 1 : i32
  %sum = arith.addi %x, %c1 : i32
  %result = pixel.saturate %sum
  return %result : i32
}

// mlir_ext's own patterns use the op's range too.
// CHECK-LABEL: @is_negative
// CHECK-NEXT: %[[FALSE:.*]] = arith.constant false
// CHECK-NEXT: return %[[FALSE]]
func.func @is_negative(%a: i32) -> i1 {
  %x = pixel.saturate %a
  %c0 = arith.constant 0 : i32
  %negative = arith.cmpi slt, %x, %c0 : i32
  return %negative : i1
}
