// RUN: pixel-opt %s --pixel-lower --convert-arith-to-llvm | FileCheck %s

// CHECK: %[[RAISED:.*]] = llvm.intr.smax(%arg0,
// CHECK: llvm.intr.smin(%[[RAISED]],
func.func @clamp(%a: i32) -> i32 {
  %x = pixel.saturate %a
  return %x : i32
}

// CHECK: llvm.fmul %arg0, %arg0
func.func @light(%a: f32) -> f32 {
  %x = pixel.linearize %a
  return %x : f32
}
