// Upstream returns all of %a, although only its diagonal is copied into %b.
// Symptom: a wrong result or no fixpoint.
#diagonal0 = affine_map<(i) -> (i, i)>
func.func @generic_diagonal_copy_erased(%a: tensor<3x3xi32>, %b: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %r = linalg.generic {indexing_maps = [#diagonal0, #diagonal0], iterator_types = ["parallel"]} ins(%a : tensor<3x3xi32>) outs(%b : tensor<3x3xi32>) {
  ^bb0(%x: i32, %y: i32):
    linalg.yield %x : i32
  } -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}

// Upstream creates a tensor.cast for the first result, then fails on the second. Each sweep erases the
// cast and makes it again, so --canonicalize=test-convergence fails.
#id1 = affine_map<(i) -> (i)>
func.func @generic_identity_fails_after_creating_cast(%a: tensor<?xi32, "e">, %v: i32, %b: tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>) {
  %r:2 = linalg.generic {indexing_maps = [#id1, #id1, #id1], iterator_types = ["parallel"]} ins(%a : tensor<?xi32, "e">) outs(%b, %b : tensor<?xi32>, tensor<?xi32>) {
  ^bb0(%x: i32, %p: i32, %q: i32):
    linalg.yield %x, %v : i32, i32
  } -> (tensor<?xi32>, tensor<?xi32>)
  return %r#0, %r#1 : tensor<?xi32>, tensor<?xi32>
}
