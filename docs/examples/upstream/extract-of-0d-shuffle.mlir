// Upstream reads dimension 0 of a 0-d operand and crashes.
// Symptom: a crash.
func.func @f(%a: vector<i32>, %b: vector<i32>) -> i32 {
  %s = vector.shuffle %a, %b [1, 0, 1] : vector<i32>, vector<i32>
  %r = vector.extract %s[2] : i32 from vector<3xi32>
  return %r : i32
}
