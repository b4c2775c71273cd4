// @main returns 1: the nsw sums are poison for x = 100, but are not selected.
// RUN: mlir-ext-opt %s --ext-range-canonicalize | same-behavior %s - | FileCheck %s --implicit-check-not=arith.cmpi

// CHECK-COUNT-2: arith.cmpi
func.func @f(%x: i8, %c: i1) -> i1 {
  %c20 = arith.constant 20 : i8
  %c50 = arith.constant 50 : i8
  %c100 = arith.constant 100 : i8
  %c101 = arith.constant 101 : i8
  %a = arith.addi %x, %c100 overflow<nsw> : i8
  %b = arith.addi %x, %c101 overflow<nsw> : i8
  %s = arith.select %c, %a, %b : i8
  %ok = arith.cmpi slt, %x, %c20 : i8
  %r = arith.select %ok, %s, %c50 : i8
  %big = arith.cmpi sgt, %x, %r : i8
  return %big : i1
}
func.func @main() -> i32 {
  %x = arith.constant 100 : i8
  %c = arith.constant true
  %r = func.call @f(%x, %c) : (i8, i1) -> i1
  %w = arith.extui %r : i1 to i32
  return %w : i32
}
