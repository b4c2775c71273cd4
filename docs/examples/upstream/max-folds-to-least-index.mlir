// Upstream wraps the sum to the least index, which the parser rejects in a map.
// Symptom: invalid IR.
func.func @f(%flag: i1, %x: index) -> index {
  %r = scf.if %flag -> index {
    %large = arith.constant 9223372036854775806 : index
    %v = affine.max affine_map<()[s0, s1] -> (s0, s1 + 2)>()[%x, %large]
    scf.yield %v : index
  } else {
    scf.yield %x : index
  }
  return %r : index
}
