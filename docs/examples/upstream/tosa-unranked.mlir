// Upstream takes each of these tensors to have a rank.
// Symptom: a crash.

func.func @tosa_equal_unranked_result() -> tensor<*xi1> {
  %l = "tosa.const"() <{values = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = "tosa.const"() <{values = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %a = tosa.equal %l, %r : (tensor<2xi32>, tensor<2xi32>) -> tensor<*xi1>
  return %a : tensor<*xi1>
}

func.func @tosa_greater_unranked_result() -> tensor<*xi1> {
  %l = "tosa.const"() <{values = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r = "tosa.const"() <{values = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %a = tosa.greater %l, %r : (tensor<2xi32>, tensor<2xi32>) -> tensor<*xi1>
  return %a : tensor<*xi1>
}

func.func @tosa_clamp_unranked(%x: tensor<*xi8>) -> tensor<*xi8> {
  %a = tosa.clamp %x {min_val = -12 : i8, max_val = 127 : i8} : (tensor<*xi8>) -> tensor<*xi8>
  return %a : tensor<*xi8>
}

func.func @tosa_slice_unranked_result(%x: tensor<2xf32>) -> tensor<*xf32> {
  %b = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %n = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %c = tosa.slice %x, %b, %n : (tensor<2xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<*xf32>
  return %c : tensor<*xf32>
}
