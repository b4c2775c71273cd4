// Upstream takes vector<[4]> to have 4 lanes, and folds step < 5 to all true.
// Symptom: a wrong result.
func.func @f() -> vector<[4]xi1> {
  %s = vector.step : vector<[4]xindex>
  %c = arith.constant dense<5> : vector<[4]xindex>
  %r = arith.cmpi ult, %s, %c : vector<[4]xindex>
  return %r : vector<[4]xi1>
}
