// Upstream takes a sparse constant for one scalar and crashes.
// Symptom: a crash.
func.func @f() -> vector<2x3xi32> {
  %s = arith.constant sparse<[[1]], [5]> : vector<3xi32>
  %c = arith.constant dense<1> : vector<2x3xi32>
  %r = vector.insert %s, %c[1] : vector<3xi32> into vector<2x3xi32>
  return %r : vector<2x3xi32>
}
