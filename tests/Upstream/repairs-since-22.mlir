// A fold that is right leaves each of these ops such that it would not verify, or not parse.
// RUN: mlir-ext-opt %s --ext-canonicalize=test-convergence | mlir-opt | FileCheck %s

// CHECK-LABEL: @zero_point
// CHECK: %[[POINT:.*]] = tosa.identity
// CHECK: tosa.negate %arg0, %[[POINT]]
func.func @zero_point(%x: tensor<2xf32>) -> tensor<2xf32> {
  %two = "tosa.const"() <{values = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %half = tosa.reciprocal %two : (tensor<1xf32>) -> tensor<1xf32>
  %r = tosa.negate %x, %half, %half : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: @valid_zero_point
// CHECK-NOT: tosa.identity
func.func @valid_zero_point(%x: tensor<2xi8>) -> tensor<2xi8> {
  %two = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r = tosa.negate %x, %two, %two : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

#sparse = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>

// CHECK-LABEL: @missing_level
// CHECK-NOT: sparse_tensor.lvl
func.func @missing_level(%x: tensor<?xf32, #sparse>) -> index {
  %two = arith.constant 2 : index
  %four = arith.addi %two, %two : index
  %r = sparse_tensor.lvl %x, %four : tensor<?xf32, #sparse>
  return %r : index
}

// CHECK-LABEL: @operand_twice
// CHECK: emitc.expression %arg0, %arg1 :
// CHECK: mul %arg0, %arg0
// CHECK: sub %{{.*}}, %arg1
func.func @operand_twice(%x: i32, %y: i32) -> i32 {
  %sum = arith.addi %x, %y : i32
  %same = arith.subi %sum, %y : i32
  %r = emitc.expression %x, %same, %y : (i32, i32, i32) -> i32 {
    %square = emitc.mul %x, %same : (i32, i32) -> i32
    %less = emitc.sub %square, %y : (i32, i32) -> i32
    emitc.yield %less : i32
  }
  return %r : i32
}
