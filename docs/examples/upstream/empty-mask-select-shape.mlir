// Upstream builds an arith.select with a vector condition and scalar arms, which crashes the verifier.
// Symptom: a crash.
func.func @f(%m: vector<3xi1>, %a: i32, %p: i32) -> i32 {
  %r = vector.mask %m, %p { vector.yield %a : i32 } : vector<3xi1> -> i32
  return %r : i32
}

func.func @yields_other_type(%m: vector<4xi1>, %old: vector<4xf32>, %v: vector<1xf32>) -> vector<4xf32> {
  %r = vector.mask %m, %old { vector.yield %v : vector<1xf32> } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}
