// A resource of one element counts as a splat, but cannot be read as one.
// Symptom: a crash.

func.func @tosa_cast_resource() -> tensor<1xf32> {
  %x = "tosa.const"() <{values = dense_resource<blob> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c = tosa.cast %x : (tensor<1xi32>) -> tensor<1xf32>
  return %c : tensor<1xf32>
}

{-# dialect_resources: {builtin: {blob: "0x0400000001000000"}} #-}
