// An x of size 1 is stretched to the 4 elements of the constant.
// Symptom: a wrong result.

func.func @tosa_add_identity_broadcasts(%x: tensor<?xi32>) -> tensor<?xi32> {
  %z = "tosa.const"() <{values = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
  %a = tosa.add %x, %z : (tensor<?xi32>, tensor<4xi32>) -> tensor<?xi32>
  return %a : tensor<?xi32>
}

func.func @tosa_sub_identity_broadcasts(%x: tensor<?xi32>) -> tensor<?xi32> {
  %z = "tosa.const"() <{values = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
  %a = tosa.sub %x, %z : (tensor<?xi32>, tensor<4xi32>) -> tensor<?xi32>
  return %a : tensor<?xi32>
}

func.func @tosa_mul_identity_broadcasts(%x: tensor<?xi32>) -> tensor<?xi32> {
  %z = "tosa.const"() <{values = dense<1> : tensor<4xi32>}> : () -> tensor<4xi32>
  %s = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.mul %x, %z, %s : (tensor<?xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<?xi32>
  return %a : tensor<?xi32>
}
