// The result is %v, and upstream crashes.
// Symptom: a crash.
func.func @f(%v: vector<2xf32>, %other: vector<2xf32>) -> vector<2xf32> {
  %all = arith.constant dense<true> : vector<2xi1>
  %r = vector.mask %all, %other { vector.yield %v : vector<2xf32> } : vector<2xi1> -> vector<2xf32>
  return %r : vector<2xf32>
}
