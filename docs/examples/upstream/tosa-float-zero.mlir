// -0 + 0 and -0 - -0 are +0, and inf * 0 is NaN.
// Symptom: a wrong result.
// Keeps: tosa.reduce_sum

func.func @tosa_add_positive_zero(%x: tensor<2xf32>) -> tensor<2xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %a = tosa.add %x, %z : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %a : tensor<2xf32>
}

func.func @tosa_sub_negative_zero(%x: tensor<2xf32>) -> tensor<2xf32> {
  %z = "tosa.const"() <{values = dense<-0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %a = tosa.sub %x, %z : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %a : tensor<2xf32>
}

func.func @tosa_mul_float_zero(%x: tensor<2xf32>) -> tensor<2xf32> {
  %z = "tosa.const"() <{values = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.mul %x, %z, %s : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %a : tensor<2xf32>
}

func.func @sum_of_one_element(%x: tensor<1xf32>) -> tensor<1xf32> {
  %r = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
