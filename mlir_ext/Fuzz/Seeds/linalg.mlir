// Inputs for the rewrites of `linalg` that generated programs seldom reach.

func.func @collapse_and_transpose_a_fill(%x: f32, %t: tensor<2x3xf32>, %init: tensor<3x2xf32>) -> (tensor<6xf32>, tensor<3x2xf32>) {
  %f = linalg.fill ins(%x : f32) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %a = tensor.collapse_shape %f [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %b = linalg.transpose ins(%f : tensor<2x3xf32>) outs(%init : tensor<3x2xf32>) permutation = [1, 0]
  return %a, %b : tensor<6xf32>, tensor<3x2xf32>
}

func.func @transpose_a_broadcast(%t: tensor<2x3xi32>, %wide: tensor<2x4x3xi32>, %init: tensor<3x2x4xi32>) -> tensor<3x2x4xi32> {
  %b = linalg.broadcast ins(%t : tensor<2x3xi32>) outs(%wide : tensor<2x4x3xi32>) dimensions = [1]
  %r = linalg.transpose ins(%b : tensor<2x4x3xi32>) outs(%init : tensor<3x2x4xi32>) permutation = [2, 0, 1]
  return %r : tensor<3x2x4xi32>
}

func.func @roundings_into_a_cast(%a: memref<3xf32>, %out: memref<3xf32>) {
  %cast = memref.cast %out : memref<3xf32> to memref<?xf32>
  linalg.abs ins(%a : memref<3xf32>) outs(%cast : memref<?xf32>)
  linalg.floor ins(%a : memref<3xf32>) outs(%cast : memref<?xf32>)
  linalg.round ins(%a : memref<3xf32>) outs(%cast : memref<?xf32>)
  linalg.negf ins(%a : memref<3xf32>) outs(%cast : memref<?xf32>)
  linalg.square ins(%a : memref<3xf32>) outs(%cast : memref<?xf32>)
  return
}

func.func @functions_into_a_cast(%a: memref<3xf32>, %out: memref<3xf32>) {
  %cast = memref.cast %out : memref<3xf32> to memref<?xf32>
  linalg.erf ins(%a : memref<3xf32>) outs(%cast : memref<?xf32>)
  linalg.exp ins(%a : memref<3xf32>) outs(%cast : memref<?xf32>)
  linalg.log ins(%a : memref<3xf32>) outs(%cast : memref<?xf32>)
  linalg.reciprocal ins(%a : memref<3xf32>) outs(%cast : memref<?xf32>)
  linalg.rsqrt ins(%a : memref<3xf32>) outs(%cast : memref<?xf32>)
  linalg.tanh ins(%a : memref<3xf32>) outs(%cast : memref<?xf32>)
  return
}

func.func @float_arithmetic_into_a_cast(%a: memref<3xf32>, %b: memref<3xf32>, %out: memref<3xf32>) {
  %cast = memref.cast %out : memref<3xf32> to memref<?xf32>
  linalg.div ins(%a, %b : memref<3xf32>, memref<3xf32>) outs(%cast : memref<?xf32>)
  linalg.powf ins(%a, %b : memref<3xf32>, memref<3xf32>) outs(%cast : memref<?xf32>)
  linalg.max ins(%a, %b : memref<3xf32>, memref<3xf32>) outs(%cast : memref<?xf32>)
  linalg.min ins(%a, %b : memref<3xf32>, memref<3xf32>) outs(%cast : memref<?xf32>)
  linalg.elementwise kind=#linalg.elementwise_kind<add> ins(%a, %b : memref<3xf32>, memref<3xf32>) outs(%cast : memref<?xf32>)
  return
}

func.func @integer_arithmetic_into_a_cast(%a: memref<3xi32>, %b: memref<3xi32>, %out: memref<3xi32>) {
  %cast = memref.cast %out : memref<3xi32> to memref<?xi32>
  linalg.div_unsigned ins(%a, %b : memref<3xi32>, memref<3xi32>) outs(%cast : memref<?xi32>)
  linalg.mul ins(%a, %b : memref<3xi32>, memref<3xi32>) outs(%cast : memref<?xi32>)
  linalg.sub ins(%a, %b : memref<3xi32>, memref<3xi32>) outs(%cast : memref<?xi32>)
  return
}

func.func @select_into_a_cast(%c: memref<3xi1>, %a: memref<3xf32>, %b: memref<3xf32>, %out: memref<3xf32>) {
  %cast = memref.cast %out : memref<3xf32> to memref<?xf32>
  linalg.select ins(%c, %a, %b : memref<3xi1>, memref<3xf32>, memref<3xf32>) outs(%cast : memref<?xf32>)
  return
}

func.func @softmax_into_a_cast(%a: memref<2x3xf32>, %out: memref<2x3xf32>) {
  %cast = memref.cast %out : memref<2x3xf32> to memref<?x3xf32>
  linalg.softmax dimension(1) ins(%a : memref<2x3xf32>) outs(%cast : memref<?x3xf32>)
  return
}

func.func @matmul_into_a_cast(%a: memref<2x3xf32>, %b: memref<3x4xf32>, %out: memref<2x4xf32>) {
  %cast = memref.cast %out : memref<2x4xf32> to memref<?x4xf32>
  linalg.matmul ins(%a, %b : memref<2x3xf32>, memref<3x4xf32>) outs(%cast : memref<?x4xf32>)
  linalg.contract indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>] ins(%a, %b : memref<2x3xf32>, memref<3x4xf32>) outs(%cast : memref<?x4xf32>)
  return
}

func.func @matvec_into_a_cast(%a: memref<2x3xf32>, %b: memref<3xf32>, %out: memref<2xf32>) {
  %cast = memref.cast %out : memref<2xf32> to memref<?xf32>
  linalg.matvec ins(%a, %b : memref<2x3xf32>, memref<3xf32>) outs(%cast : memref<?xf32>)
  return
}

func.func @dot_of_a_cast(%a: memref<3xf32>, %out: memref<f32>) {
  %cast = memref.cast %a : memref<3xf32> to memref<?xf32>
  linalg.dot ins(%cast, %cast : memref<?xf32>, memref<?xf32>) outs(%out : memref<f32>)
  return
}

func.func @random_numbers_into_a_cast(%low: f64, %high: f64, %seed: i32, %out: memref<2x3xf32>) {
  %cast = memref.cast %out : memref<2x3xf32> to memref<?x3xf32>
  linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%cast : memref<?x3xf32>)
  return
}

func.func @quantized_matmul_into_a_cast(%a: memref<2x3xi8>, %b: memref<3x4xi8>, %zero: i32, %out: memref<2x4xi32>) {
  %cast = memref.cast %out : memref<2x4xi32> to memref<?x4xi32>
  linalg.quantized_matmul ins(%a, %b, %zero, %zero : memref<2x3xi8>, memref<3x4xi8>, i32, i32) outs(%cast : memref<?x4xi32>)
  return
}

func.func @quantized_batch_matmul_into_a_cast(%a: memref<2x2x3xi8>, %b: memref<2x3x1xi8>, %zero: i32, %out: memref<2x2x1xi32>) {
  %cast = memref.cast %out : memref<2x2x1xi32> to memref<?x2x1xi32>
  linalg.quantized_batch_matmul ins(%a, %b, %zero, %zero : memref<2x2x3xi8>, memref<2x3x1xi8>, i32, i32) outs(%cast : memref<?x2x1xi32>)
  return
}

func.func @conv_1d_into_a_cast(%a: memref<5xf32>, %b: memref<2xf32>, %out: memref<4xf32>) {
  %cast = memref.cast %out : memref<4xf32> to memref<?xf32>
  linalg.conv_1d ins(%a, %b : memref<5xf32>, memref<2xf32>) outs(%cast : memref<?xf32>)
  return
}

func.func @conv_1d_ncw_fcw_into_a_cast(%a: memref<1x2x4xf32>, %b: memref<3x2x2xf32>, %out: memref<1x3x3xf32>) {
  %cast = memref.cast %out : memref<1x3x3xf32> to memref<?x3x3xf32>
  linalg.conv_1d_ncw_fcw ins(%a, %b : memref<1x2x4xf32>, memref<3x2x2xf32>) outs(%cast : memref<?x3x3xf32>)
  return
}

func.func @conv_2d_nchw_fchw_q_into_a_cast(%a: memref<1x2x3x3xi8>, %b: memref<1x2x2x2xi8>, %zero: i32, %out: memref<1x1x2x2xi32>) {
  %cast = memref.cast %out : memref<1x1x2x2xi32> to memref<?x1x2x2xi32>
  linalg.conv_2d_nchw_fchw_q ins(%a, %b, %zero, %zero : memref<1x2x3x3xi8>, memref<1x2x2x2xi8>, i32, i32) outs(%cast : memref<?x1x2x2xi32>)
  return
}

func.func @conv_2d_ngchw_fgchw_into_a_cast(%a: memref<1x2x1x3x3xf32>, %b: memref<1x2x1x2x2xf32>, %out: memref<1x2x1x2x2xf32>) {
  %cast = memref.cast %out : memref<1x2x1x2x2xf32> to memref<?x2x1x2x2xf32>
  linalg.conv_2d_ngchw_fgchw ins(%a, %b : memref<1x2x1x3x3xf32>, memref<1x2x1x2x2xf32>) outs(%cast : memref<?x2x1x2x2xf32>)
  return
}

func.func @conv_2d_ngchw_gfchw_into_a_cast(%a: memref<1x2x1x3x3xf32>, %b: memref<2x1x1x2x2xf32>, %out: memref<1x2x1x2x2xf32>) {
  %cast = memref.cast %out : memref<1x2x1x2x2xf32> to memref<?x2x1x2x2xf32>
  linalg.conv_2d_ngchw_gfchw ins(%a, %b : memref<1x2x1x3x3xf32>, memref<2x1x1x2x2xf32>) outs(%cast : memref<?x2x1x2x2xf32>)
  return
}

func.func @conv_2d_ngchw_gfchw_q_into_a_cast(%a: memref<1x2x1x3x3xi8>, %b: memref<2x1x1x2x2xi8>, %zero: i32, %out: memref<1x2x1x2x2xi32>) {
  %cast = memref.cast %out : memref<1x2x1x2x2xi32> to memref<?x2x1x2x2xi32>
  linalg.conv_2d_ngchw_gfchw_q ins(%a, %b, %zero, %zero : memref<1x2x1x3x3xi8>, memref<2x1x1x2x2xi8>, i32, i32) outs(%cast : memref<?x2x1x2x2xi32>)
  return
}

func.func @conv_2d_nhwc_fhwc_q_into_a_cast(%a: memref<1x3x3x2xi8>, %b: memref<1x2x2x2xi8>, %zero: i32, %out: memref<1x2x2x1xi32>) {
  %cast = memref.cast %out : memref<1x2x2x1xi32> to memref<?x2x2x1xi32>
  linalg.conv_2d_nhwc_fhwc_q ins(%a, %b, %zero, %zero : memref<1x3x3x2xi8>, memref<1x2x2x2xi8>, i32, i32) outs(%cast : memref<?x2x2x1xi32>)
  return
}

func.func @conv_2d_nhwc_hwcf_into_a_cast(%a: memref<1x3x3x2xf32>, %b: memref<2x2x2x1xf32>, %out: memref<1x2x2x1xf32>) {
  %cast = memref.cast %out : memref<1x2x2x1xf32> to memref<?x2x2x1xf32>
  linalg.conv_2d_nhwc_hwcf ins(%a, %b : memref<1x3x3x2xf32>, memref<2x2x2x1xf32>) outs(%cast : memref<?x2x2x1xf32>)
  return
}

func.func @conv_2d_nhwc_hwcf_q_into_a_cast(%a: memref<1x3x3x2xi8>, %b: memref<2x2x2x1xi8>, %zero: i32, %out: memref<1x2x2x1xi32>) {
  %cast = memref.cast %out : memref<1x2x2x1xi32> to memref<?x2x2x1xi32>
  linalg.conv_2d_nhwc_hwcf_q ins(%a, %b, %zero, %zero : memref<1x3x3x2xi8>, memref<2x2x2x1xi8>, i32, i32) outs(%cast : memref<?x2x2x1xi32>)
  return
}

func.func @conv_2d_nhwgc_gfhwc_q_into_a_cast(%a: memref<1x3x3x2x1xi8>, %b: memref<2x1x2x2x1xi8>, %zero: i32, %out: memref<1x2x2x2x1xi32>) {
  %cast = memref.cast %out : memref<1x2x2x2x1xi32> to memref<?x2x2x2x1xi32>
  linalg.conv_2d_nhwgc_gfhwc_q ins(%a, %b, %zero, %zero : memref<1x3x3x2x1xi8>, memref<2x1x2x2x1xi8>, i32, i32) outs(%cast : memref<?x2x2x2x1xi32>)
  return
}

func.func @conv_3d_ncdhw_fcdhw_into_a_cast(%a: memref<1x1x2x3x3xf32>, %b: memref<1x1x2x2x2xf32>, %out: memref<1x1x1x2x2xf32>) {
  %cast = memref.cast %out : memref<1x1x1x2x2xf32> to memref<?x1x1x2x2xf32>
  linalg.conv_3d_ncdhw_fcdhw ins(%a, %b : memref<1x1x2x3x3xf32>, memref<1x1x2x2x2xf32>) outs(%cast : memref<?x1x1x2x2xf32>)
  return
}

func.func @conv_3d_ndhwc_dhwcf_into_a_cast(%a: memref<1x2x3x3x1xf32>, %b: memref<2x2x2x1x1xf32>, %out: memref<1x1x2x2x1xf32>) {
  %cast = memref.cast %out : memref<1x1x2x2x1xf32> to memref<?x1x2x2x1xf32>
  linalg.conv_3d_ndhwc_dhwcf ins(%a, %b : memref<1x2x3x3x1xf32>, memref<2x2x2x1x1xf32>) outs(%cast : memref<?x1x2x2x1xf32>)
  return
}

func.func @conv_3d_ndhwc_dhwcf_q_into_a_cast(%a: memref<1x2x3x3x1xi8>, %b: memref<2x2x2x1x1xi8>, %zero: i32, %out: memref<1x1x2x2x1xi32>) {
  %cast = memref.cast %out : memref<1x1x2x2x1xi32> to memref<?x1x2x2x1xi32>
  linalg.conv_3d_ndhwc_dhwcf_q ins(%a, %b, %zero, %zero : memref<1x2x3x3x1xi8>, memref<2x2x2x1x1xi8>, i32, i32) outs(%cast : memref<?x1x2x2x1xi32>)
  return
}

func.func @depthwise_conv_2d_nhwc_hwc_q_into_a_cast(%a: memref<1x3x3x2xi8>, %b: memref<2x2x2xi8>, %zero: i32, %out: memref<1x2x2x2xi32>) {
  %cast = memref.cast %out : memref<1x2x2x2xi32> to memref<?x2x2x2xi32>
  linalg.depthwise_conv_2d_nhwc_hwc_q ins(%a, %b, %zero, %zero : memref<1x3x3x2xi8>, memref<2x2x2xi8>, i32, i32) outs(%cast : memref<?x2x2x2xi32>)
  return
}

func.func @depthwise_conv_2d_nhwc_hwcm_q_into_a_cast(%a: memref<1x3x3x2xi8>, %b: memref<2x2x2x1xi8>, %zero: i32, %out: memref<1x2x2x2x1xi32>) {
  %cast = memref.cast %out : memref<1x2x2x2x1xi32> to memref<?x2x2x2x1xi32>
  linalg.depthwise_conv_2d_nhwc_hwcm_q ins(%a, %b, %zero, %zero : memref<1x3x3x2xi8>, memref<2x2x2x1xi8>, i32, i32) outs(%cast : memref<?x2x2x2x1xi32>)
  return
}

func.func @pooling_nchw_max_into_a_cast(%a: memref<1x2x3x3xf32>, %b: memref<2x2xf32>, %out: memref<1x2x2x2xf32>) {
  %cast = memref.cast %out : memref<1x2x2x2xf32> to memref<?x2x2x2xf32>
  linalg.pooling_nchw_max ins(%a, %b : memref<1x2x3x3xf32>, memref<2x2xf32>) outs(%cast : memref<?x2x2x2xf32>)
  return
}

func.func @pooling_ncw_sum_into_a_cast(%a: memref<1x2x4xf32>, %b: memref<2xf32>, %out: memref<1x2x3xf32>) {
  %cast = memref.cast %out : memref<1x2x3xf32> to memref<?x2x3xf32>
  linalg.pooling_ncw_sum ins(%a, %b : memref<1x2x4xf32>, memref<2xf32>) outs(%cast : memref<?x2x3xf32>)
  return
}

func.func @image_pooling_into_a_cast(%a: memref<1x3x3x2xi32>, %window: memref<2x2xi32>, %out: memref<1x2x2x2xi32>) {
  %cast = memref.cast %out : memref<1x2x2x2xi32> to memref<?x2x2x2xi32>
  linalg.pooling_nhwc_max_unsigned ins(%a, %window : memref<1x3x3x2xi32>, memref<2x2xi32>) outs(%cast : memref<?x2x2x2xi32>)
  linalg.pooling_nhwc_min_unsigned ins(%a, %window : memref<1x3x3x2xi32>, memref<2x2xi32>) outs(%cast : memref<?x2x2x2xi32>)
  return
}

func.func @row_pooling_into_a_cast(%a: memref<1x4x2xi32>, %window: memref<2xi32>, %out: memref<1x3x2xi32>) {
  %cast = memref.cast %out : memref<1x3x2xi32> to memref<?x3x2xi32>
  linalg.pooling_nwc_max ins(%a, %window : memref<1x4x2xi32>, memref<2xi32>) outs(%cast : memref<?x3x2xi32>)
  linalg.pooling_nwc_max_unsigned ins(%a, %window : memref<1x4x2xi32>, memref<2xi32>) outs(%cast : memref<?x3x2xi32>)
  linalg.pooling_nwc_min ins(%a, %window : memref<1x4x2xi32>, memref<2xi32>) outs(%cast : memref<?x3x2xi32>)
  linalg.pooling_nwc_min_unsigned ins(%a, %window : memref<1x4x2xi32>, memref<2xi32>) outs(%cast : memref<?x3x2xi32>)
  linalg.pooling_nwc_sum ins(%a, %window : memref<1x4x2xi32>, memref<2xi32>) outs(%cast : memref<?x3x2xi32>)
  return
}
