// 100 * -3 is -300 in the result type, true converts to 1, a negation saturates, and 200 > 1 without a sign.
// Symptom: a wrong result.
// Keeps: tosa.greater 

func.func @tosa_mul_widening() -> tensor<2xi32> {
  %l = "tosa.const"() <{values = dense<100> : tensor<2xi8>}> : () -> tensor<2xi8>
  %r = "tosa.const"() <{values = dense<-3> : tensor<2xi8>}> : () -> tensor<2xi8>
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.mul %l, %r, %s : (tensor<2xi8>, tensor<2xi8>, tensor<1xi8>) -> tensor<2xi32>
  return %a : tensor<2xi32>
}

func.func @tosa_cast_bool_to_float() -> tensor<2xf32> {
  %l = "tosa.const"() <{values = dense<true> : tensor<2xi1>}> : () -> tensor<2xi1>
  %a = tosa.cast %l : (tensor<2xi1>) -> tensor<2xf32>
  return %a : tensor<2xf32>
}

func.func @tosa_cast_float_to_bool() -> tensor<2xi1> {
  %l = "tosa.const"() <{values = dense<1.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %a = tosa.cast %l : (tensor<2xf32>) -> tensor<2xi1>
  return %a : tensor<2xi1>
}

func.func @tosa_negate_twice_saturates(%x: tensor<2xi8>) -> tensor<2xi8> {
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.negate %x, %z, %z : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  %b = tosa.negate %a, %z, %z : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %b : tensor<2xi8>
}

func.func @tosa_greater_unsigned() -> tensor<2xi1> {
  %l = "tosa.const"() <{values = dense<200> : tensor<2xui8>}> : () -> tensor<2xui8>
  %r = "tosa.const"() <{values = dense<1> : tensor<2xui8>}> : () -> tensor<2xui8>
  %a = tosa.greater %l, %r : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xi1>
  return %a : tensor<2xi1>
}

func.func @tosa_mul_wide_one(%x: tensor<2xi128>) -> tensor<2xi128> {
  %o = "tosa.const"() <{values = dense<18446744073709551617> : tensor<2xi128>}> : () -> tensor<2xi128>
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c = tosa.mul %x, %o, %s : (tensor<2xi128>, tensor<2xi128>, tensor<1xi8>) -> tensor<2xi128>
  return %c : tensor<2xi128>
}
