// A pair of casts goes exactly if the value fits in the type between them.
// RUN: mlir-ext-opt %s --ext-canonicalize | same-behavior %s - | FileCheck %s

// CHECK-LABEL: @fits(
// CHECK-NOT: arith.index_cast
func.func @fits(%n: index) -> index attributes {ext.inputs = [array<i64: -999>, array<i64: 999>]} {
  %high = affine.min affine_map<(n) -> (n, 127)>(%n)
  %x = affine.max affine_map<(n) -> (n, -128)>(%high)
  %narrow = arith.index_cast %x : index to i8
  %wide = arith.index_cast %narrow : i8 to index
  return %wide : index
}

// CHECK-LABEL: @too_high(
// CHECK: arith.index_cast
func.func @too_high(%n: index) -> index attributes {ext.inputs = [array<i64: -999>, array<i64: 999>]} {
  %high = affine.min affine_map<(n) -> (n, 128)>(%n)
  %x = affine.max affine_map<(n) -> (n, -128)>(%high)
  %narrow = arith.index_cast %x : index to i8
  %wide = arith.index_cast %narrow : i8 to index
  return %wide : index
}

// CHECK-LABEL: @too_low(
// CHECK: arith.index_cast
func.func @too_low(%n: index) -> index attributes {ext.inputs = [array<i64: -999>, array<i64: 999>]} {
  %high = affine.min affine_map<(n) -> (n, 127)>(%n)
  %x = affine.max affine_map<(n) -> (n, -129)>(%high)
  %narrow = arith.index_cast %x : index to i8
  %wide = arith.index_cast %narrow : i8 to index
  return %wide : index
}

// CHECK-LABEL: @fits_unsigned(
// CHECK-NOT: arith.index_castui
func.func @fits_unsigned(%n: index) -> index attributes {ext.inputs = [array<i64: -999>, array<i64: 999>]} {
  %high = affine.min affine_map<(n) -> (n, 255)>(%n)
  %x = affine.max affine_map<(n) -> (n, 0)>(%high)
  %narrow = arith.index_castui %x : index to i8
  %wide = arith.index_castui %narrow : i8 to index
  return %wide : index
}

// CHECK-LABEL: @too_high_unsigned(
// CHECK: arith.index_castui
func.func @too_high_unsigned(%n: index) -> index attributes {ext.inputs = [array<i64: -999>, array<i64: 999>]} {
  %high = affine.min affine_map<(n) -> (n, 256)>(%n)
  %x = affine.max affine_map<(n) -> (n, 0)>(%high)
  %narrow = arith.index_castui %x : index to i8
  %wide = arith.index_castui %narrow : i8 to index
  return %wide : index
}
