// Each version breaks a rule of the dialects' documentation.
// RUN: split-file %s %t
// RUN: not mlir-ext-check %t/before %t/after --split-input-file | FileCheck %s

// An alignment is a claim.
// CHECK: lacks the alignment
// The span of a loop may overflow.
// CHECK: the difference is in result 0
// A basis may be 0.
// CHECK: the difference is in result 0
// A scatter may not repeat an index.
// CHECK: are not unique
// A vector.fma rounds once.
// CHECK: the difference is in result 0
// A rescale rounds as its mode says.
// CHECK: the difference is in result 0
// CHECK: faults: 6, functions that agree: 0 ({{.*}}), unchecked: 0

//--- before
func.func @f(%x: vector<8xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %b = memref.alloca() {alignment = 64} : memref<8xi32>
  vector.store %x, %b[%c0] : memref<8xi32>, vector<8xi32>
  %r = vector.load %b[%c1] : memref<8xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
// -----
func.func @f(%lb: i64, %ub: i64) -> i1 attributes {ext.inputs = [array<i64: -6000000000000000000, 4000000000000000000>]} {
  %step = arith.constant 4000000000000000000 : i64
  %false = arith.constant false
  %true = arith.constant true
  %ran = scf.for %i = %lb to %ub step %step iter_args(%r = %false) -> i1 : i64 {
    scf.yield %true : i1
  }
  return %ran : i1
}
// -----
func.func @f(%i: index, %j: index, %n: index) -> index attributes {ext.inputs = [array<i64: 3, 5, 0>]} {
  %r = affine.linearize_index [%i, %j] by (%n) : index
  return %r : index
}
// -----
func.func @f(%m: memref<4xi32>, %v: vector<2xi32>) {
  %c0 = arith.constant 0 : index
  %x = vector.extract %v[1] : i32 from vector<2xi32>
  memref.store %x, %m[%c0] : memref<4xi32>
  return
}
// -----
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>) -> vector<2xf32> {
  %r = vector.fma %a, %b, %a : vector<2xf32>
  return %r : vector<2xf32>
}
// -----
func.func @f(%arg0: tensor<4xi32>) -> tensor<4xi8> {
  %0 = "tosa.const"() <{values = dense<1518500250> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tosa.const"() <{values = dense<40> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tosa.const"() <{values = dense<-5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %4 = tosa.rescale %arg0, %0, %1, %2, %3 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
  return %4 : tensor<4xi8>
}
//--- after
func.func @f(%x: vector<8xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %b = memref.alloca() {alignment = 64} : memref<8xi32>
  vector.store %x, %b[%c0] : memref<8xi32>, vector<8xi32>
  %r = vector.load %b[%c1] {alignment = 16} : memref<8xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
// -----
func.func @f(%lb: i64, %ub: i64) -> i1 {
  %zero = arith.constant 0 : i64
  %span = arith.subi %ub, %lb : i64
  %some = arith.cmpi sgt, %span, %zero : i64
  %ordered = arith.cmpi slt, %lb, %ub : i64
  %ran = arith.andi %some, %ordered : i1
  return %ran : i1
}
// -----
func.func @f(%i: index, %j: index, %n: index) -> index {
  %c1 = arith.constant 1 : index
  %m = arith.maxsi %n, %c1 : index
  %r = affine.linearize_index [%i, %j] by (%m) : index
  return %r : index
}
// -----
func.func @f(%m: memref<4xi32>, %v: vector<2xi32>) {
  %c0 = arith.constant 0 : index
  %i = arith.constant dense<0> : vector<2xi32>
  %on = arith.constant dense<true> : vector<2xi1>
  vector.scatter %m[%c0] [%i], %on, %v : memref<4xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32>
  return
}
// -----
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>) -> vector<2xf32> {
  %p = arith.mulf %a, %b : vector<2xf32>
  %r = arith.addf %p, %a : vector<2xf32>
  return %r : vector<2xf32>
}
// -----
func.func @f(%arg0: tensor<4xi32>) -> tensor<4xi8> {
  %0 = "tosa.const"() <{values = dense<1518500250> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = "tosa.const"() <{values = dense<40> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tosa.const"() <{values = dense<-5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %4 = tosa.rescale %arg0, %0, %1, %2, %3 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
  return %4 : tensor<4xi8>
}
