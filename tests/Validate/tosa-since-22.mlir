// Our semantics come from the specification, and upstream's lowering is another reading of it.
// RUN: mlir-ext-check %s --split-input-file --inputs=12 --pipeline='builtin.module(func.func(tosa-optional-decompositions, \
// RUN:   tosa-to-linalg-named, tosa-to-linalg, tosa-to-arith{include-apply-rescale}, tosa-to-tensor))' | FileCheck %s
// CHECK-NOT: tosa.
// CHECK: faults: 0, functions that agree: 32

func.func @f(%arg0: tensor<?x4xf32>) -> tensor<?xi32> {
  %0 = tosa.argmax %arg0 {axis = 1 : i32} : (tensor<?x4xf32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}
// -----
func.func @f(%arg0: tensor<4xi8>, %arg1: tensor<4xi8>) -> tensor<4xi8> {
  %0 = tosa.arithmetic_right_shift %arg0, %arg1 {round = true} : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  return %0 : tensor<4xi8>
}
// -----
func.func @f(%arg0: tensor<?x5x4x2xf32>) -> tensor<?x3x4x2xf32> {
  %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tosa.avg_pool2d %arg0, %0, %1 {acc_type = f32, kernel = array<i64: 3, 2>, pad = array<i64: 1, 1, 1, 0>, stride = array<i64: 2, 1>} : (tensor<?x5x4x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x3x4x2xf32>
  return %2 : tensor<?x3x4x2xf32>
}
// -----
func.func @f(%arg0: tensor<1x5x4x2xi8>) -> tensor<1x3x4x2xi8> {
  %0 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = "tosa.const"() <{values = dense<7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.avg_pool2d %arg0, %0, %1 {acc_type = i32, kernel = array<i64: 3, 2>, pad = array<i64: 1, 1, 1, 0>, stride = array<i64: 2, 1>} : (tensor<1x5x4x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x4x2xi8>
  return %2 : tensor<1x3x4x2xi8>
}
// -----
func.func @f(%arg0: tensor<4xf32>) -> tensor<4xi8> {
  %0 = tosa.cast %arg0 : (tensor<4xf32>) -> tensor<4xi8>
  return %0 : tensor<4xi8>
}
// -----
func.func @f(%arg0: tensor<4xi32>) -> tensor<4xf16> {
  %0 = tosa.cast %arg0 : (tensor<4xi32>) -> tensor<4xf16>
  return %0 : tensor<4xf16>
}
// -----
func.func @f(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.clamp %arg0 {max_val = 6.000000e+00 : f32, min_val = 0.000000e+00 : f32, nan_mode = IGNORE} : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
// -----
func.func @f(%arg0: tensor<?x2xi8>, %arg1: tensor<?x2xi8>) -> tensor<?x2xi8> {
  %0 = tosa.concat %arg0, %arg1 {axis = 0 : i32} : (tensor<?x2xi8>, tensor<?x2xi8>) -> tensor<?x2xi8>
  return %0 : tensor<?x2xi8>
}
// -----
func.func @f(%arg0: tensor<1x2x3x3x2xi8>, %arg1: tensor<2x1x2x2x2xi8>, %arg2: tensor<2xi32>) -> tensor<1x2x2x2x2xi32> {
  %0 = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = "tosa.const"() <{values = dense<-1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.conv3d %arg0, %arg1, %arg2, %0, %1 {acc_type = i32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x2x3x3x2xi8>, tensor<2x1x2x2x2xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x2x2xi32>
  return %2 : tensor<1x2x2x2x2xi32>
}
// -----
func.func @f(%arg0: tensor<?x3x3x2xf32>, %arg1: tensor<3x2x2x2xf32>, %arg2: tensor<1xf32>) -> tensor<?x3x3x3xf32> {
  %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
  %1 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
  %2 = tosa.conv2d %arg0, %arg1, %arg2, %0, %1 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 1, 1>} : (tensor<?x3x3x2xf32>, tensor<3x2x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x3x3x3xf32>
  return %2 : tensor<?x3x3x3xf32>
}
// -----
func.func @f(%arg0: tensor<?x3x3x2xi8>, %arg1: tensor<2x2x2x2xi8>, %arg2: tensor<4xi32>) -> tensor<?x3x3x4xi32> {
  %0 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.depthwise_conv2d %arg0, %arg1, %arg2, %0, %1 {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 1, 1>} : (tensor<?x3x3x2xi8>, tensor<2x2x2x2xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x3x3x4xi32>
  return %2 : tensor<?x3x3x4xi32>
}
// -----
func.func @f(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.erf %arg0 : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
// -----
func.func @f(%arg0: tensor<?x4x2xf32>, %arg1: tensor<?x3xi32>) -> tensor<?x3x2xf32> {
  %0 = tosa.gather %arg0, %arg1 : (tensor<?x4x2xf32>, tensor<?x3xi32>) -> tensor<?x3x2xf32>
  return %0 : tensor<?x3x2xf32>
}
// -----
func.func @f(%arg0: tensor<4xi32>, %arg1: tensor<4xi32>) -> tensor<4xi32> {
  %0 = tosa.intdiv %arg0, %arg1 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}
// -----
func.func @f(%arg0: tensor<?x2x3xi8>, %arg1: tensor<?x3x2xi8>) -> tensor<?x2x2xi32> {
  %0 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = "tosa.const"() <{values = dense<-7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.matmul %arg0, %arg1, %0, %1 : (tensor<?x2x3xi8>, tensor<?x3x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x2x2xi32>
  return %2 : tensor<?x2x2xi32>
}
// -----
func.func @f(%arg0: tensor<4xi32>, %arg1: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tosa.const"() <{values = dense<7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = tosa.mul %arg0, %arg1, %0 : (tensor<4xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
  return %1 : tensor<4xi32>
}
// -----
func.func @f(%arg0: tensor<4xi8>) -> tensor<4xi8> {
  %0 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = "tosa.const"() <{values = dense<-7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.negate %arg0, %0, %1 : (tensor<4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  return %2 : tensor<4xi8>
}
// -----
func.func @f(%arg0: tensor<?x2xf32>, %arg1: tensor<1xf32>) -> tensor<?x5xf32> {
  %0 = tosa.const_shape  {values = dense<[1, 0, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.pad %arg0, %0, %arg1 : (tensor<?x2xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<?x5xf32>
  return %1 : tensor<?x5xf32>
}
// -----
func.func @f(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.pow %arg0, %arg1 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
// -----
func.func @f(%arg0: tensor<?x3xf32>) -> tensor<?x1xf32> {
  %0 = tosa.reduce_product %arg0 {axis = 1 : i32} : (tensor<?x3xf32>) -> tensor<?x1xf32>
  return %0 : tensor<?x1xf32>
}
// -----
func.func @f(%arg0: tensor<?x3xf32>) -> tensor<?x1xf32> {
  %0 = tosa.reduce_sum %arg0 {axis = 1 : i32} : (tensor<?x3xf32>) -> tensor<?x1xf32>
  return %0 : tensor<?x1xf32>
}
// -----
func.func @f(%arg0: tensor<?x2xi32>) -> tensor<?x2xi8> {
  %0 = "tosa.const"() <{values = dense<[1518500250, 1073741824]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tosa.const"() <{values = dense<[40, 33]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %2 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tosa.const"() <{values = dense<-5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %4 = tosa.rescale %arg0, %0, %1, %2, %3 {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<?x2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<?x2xi8>
  return %4 : tensor<?x2xi8>
}
// -----
func.func @f(%arg0: tensor<4xi8>) -> tensor<4xi8> {
  %0 = "tosa.const"() <{values = dense<16384> : tensor<1xi16>}> : () -> tensor<1xi16>
  %1 = "tosa.const"() <{values = dense<14> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %4 = tosa.rescale %arg0, %0, %1, %2, %3 {input_unsigned = true, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = false} : (tensor<4xi8>, tensor<1xi16>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  return %4 : tensor<4xi8>
}
// -----
func.func @f(%arg0: tensor<?x6xi8>) -> tensor<?x3xi8> {
  %0 = tosa.const_shape  {values = dense<[-1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.reshape %arg0, %0 : (tensor<?x6xi8>, !tosa.shape<2>) -> tensor<?x3xi8>
  return %1 : tensor<?x3xi8>
}
// -----
func.func @f(%arg0: tensor<1x3x3x1xf32>) -> tensor<1x6x6x1xf32> {
  %0 = tosa.const_shape  {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.const_shape  {values = dense<-1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.const_shape  {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.resize %arg0, %0, %1, %2 {mode = BILINEAR} : (tensor<1x3x3x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x6x6x1xf32>
  return %3 : tensor<1x6x6x1xf32>
}
// -----
func.func @f(%arg0: tensor<1x3x3x1xi8>) -> tensor<1x6x6x1xi8> {
  %0 = tosa.const_shape  {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %1 = tosa.const_shape  {values = dense<-1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.const_shape  {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.resize %arg0, %0, %1, %2 {mode = NEAREST_NEIGHBOR} : (tensor<1x3x3x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x6x6x1xi8>
  return %3 : tensor<1x6x6x1xi8>
}
// -----
func.func @f(%arg0: tensor<?x2xi8>) -> tensor<?x2xi8> {
  %0 = tosa.reverse %arg0 {axis = 0 : i32} : (tensor<?x2xi8>) -> tensor<?x2xi8>
  return %0 : tensor<?x2xi8>
}
// -----
func.func @f(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.sigmoid %arg0 : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
// -----
func.func @f(%arg0: tensor<4xi16>, %arg1: tensor<513xi16>) -> tensor<4xi32> {
  %0 = tosa.table %arg0, %arg1 : (tensor<4xi16>, tensor<513xi16>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}
// -----
func.func @f(%arg0: tensor<?xi8>, %arg1: tensor<256xi8>) -> tensor<?xi8> {
  %0 = tosa.table %arg0, %arg1 : (tensor<?xi8>, tensor<256xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}
// -----
func.func @f(%arg0: tensor<1x2x2x2xi8>, %arg1: tensor<2x3x3x2xi8>, %arg2: tensor<2xi32>) -> tensor<1x5x5x2xi32> {
  %0 = "tosa.const"() <{values = dense<4> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.transpose_conv2d %arg0, %arg1, %arg2, %0, %1 {acc_type = i32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x2x2x2xi8>, tensor<2x3x3x2xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x5x5x2xi32>
  return %2 : tensor<1x5x5x2xi32>
}
// -----
func.func @f(%arg0: tensor<?x2xi8>) -> tensor<?x6xi8> {
  %0 = tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.tile %arg0, %0 : (tensor<?x2xi8>, !tosa.shape<2>) -> tensor<?x6xi8>
  return %1 : tensor<?x6xi8>
}
