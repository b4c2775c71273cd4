// Each guard is decided only after the one before it has gone, which takes more rounds than are usual.
// RUN: mlir-ext-opt %s --inline --ext-simplify-loops --verify-diagnostics | FileCheck %s
// RUN: mlir-ext-opt %s --inline --ext-range-canonicalize --verify-diagnostics | FileCheck %s

// CHECK: @sixty_four
// CHECK-NOT: arith.select
func.func private @clamp(%x: i8, %other: i8) -> i8 {
  %limit = arith.constant 9 : i8
  %fits = arith.cmpi ule, %x, %limit : i8
  %r = arith.select %fits, %x, %other : i8
  return %r : i8
}

func.func private @four(%x: i8, %other: i8) -> i8 {
  %0 = call @clamp(%x, %other) : (i8, i8) -> i8
  %1 = call @clamp(%0, %other) : (i8, i8) -> i8
  %2 = call @clamp(%1, %other) : (i8, i8) -> i8
  %3 = call @clamp(%2, %other) : (i8, i8) -> i8
  return %3 : i8
}

func.func private @sixteen(%x: i8, %other: i8) -> i8 {
  %0 = call @four(%x, %other) : (i8, i8) -> i8
  %1 = call @four(%0, %other) : (i8, i8) -> i8
  %2 = call @four(%1, %other) : (i8, i8) -> i8
  %3 = call @four(%2, %other) : (i8, i8) -> i8
  return %3 : i8
}

func.func @sixty_four(%other: i8) -> i8 {
  %five = arith.constant 5 : i8
  %x = arith.remui %other, %five : i8
  %0 = call @sixteen(%x, %other) : (i8, i8) -> i8
  %1 = call @sixteen(%0, %other) : (i8, i8) -> i8
  %2 = call @sixteen(%1, %other) : (i8, i8) -> i8
  %3 = call @sixteen(%2, %other) : (i8, i8) -> i8
  return %3 : i8
}
