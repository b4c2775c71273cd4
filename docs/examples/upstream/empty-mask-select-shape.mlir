// Upstream builds an arith.select with a vector condition and scalar arms, which crashes the verifier.
// Symptom: a crash.
func.func @f(%m: vector<3xi1>, %a: i32, %p: i32) -> i32 {
  %r = vector.mask %m, %p { vector.yield %a : i32 } : vector<3xi1> -> i32
  return %r : i32
}
