// Upstream dies of SIGFPE in AffineMap::partialConstantFold.
// Symptom: a crash.
func.func @f(%flag: i1, %x: index) -> index {
  %r = scf.if %flag -> index {
    %a = arith.constant -9223372036854775808 : index
    %b = arith.constant -1 : index
    %v = affine.apply affine_map<()[s0, s1, s2] -> (s0 floordiv s1)>()[%a, %b, %x]
    scf.yield %v : index
  } else {
    scf.yield %x : index
  }
  return %r : index
}
