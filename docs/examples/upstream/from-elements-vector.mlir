// Upstream turns vector constants into dense<""> : tensor<2xvector<2xi32>>, so the values are lost.
// Symptom: a crash.
func.func @f() -> tensor<2xvector<2xi32>> {
  %k = arith.constant dense<[1, 2]> : vector<2xi32>
  %t = tensor.from_elements %k, %k : tensor<2xvector<2xi32>>
  return %t : tensor<2xvector<2xi32>>
}

// It then crashes when it reshapes that constant.
func.func @reshaped() -> tensor<1x2xvector<2xi32>> {
  %k = arith.constant dense<[1, 2]> : vector<2xi32>
  %t = tensor.from_elements %k, %k : tensor<2xvector<2xi32>>
  %e = tensor.expand_shape %t [[0, 1]] output_shape [1, 2] : tensor<2xvector<2xi32>> into tensor<1x2xvector<2xi32>>
  return %e : tensor<1x2xvector<2xi32>>
}
