// Upstream asks index for its bit width and crashes.
// Symptom: a crash.
func.func @f() -> vector<2xi64> {
  %c = arith.constant dense<3> : vector<2xindex>
  %r = vector.bitcast %c : vector<2xindex> to vector<2xi64>
  return %r : vector<2xi64>
}
