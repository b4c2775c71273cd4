// The validator rejects a lowering that forgets the lower bound.
// RUN: not pixel-check %S/lower.mlir %s 2>&1 | FileCheck %s

// CHECK: error: {{.*}}@clamp
func.func @clamp(%a: i32) -> i32 {
  %c255 = arith.constant 255 : i32
  %x = arith.minsi %a, %c255 : i32
  return %x : i32
}
