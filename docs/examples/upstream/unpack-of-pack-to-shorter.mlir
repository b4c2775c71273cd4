// Upstream returns %a, although %c may be shorter (8 elements packed, 7 unpacked).
// Symptom: a wrong result.
func.func @f(%a: tensor<?xi32>, %b: tensor<?x4xi32>, %c: tensor<?xi32>) -> tensor<?xi32> {
  %p = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<?xi32> -> tensor<?x4xi32>
  %r = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<?x4xi32> -> tensor<?xi32>
  return %r : tensor<?xi32>
}
