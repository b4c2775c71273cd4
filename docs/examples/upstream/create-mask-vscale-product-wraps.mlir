// Upstream folds to all true, but for vscale = 2 the product is -2 and the mask all false.
// Symptom: a wrong result.
func.func @f() -> vector<[4]xi1> {
  %big = arith.constant 9223372036854775807 : index
  %s = vector.vscale
  %n = arith.muli %s, %big : index
  %r = vector.create_mask %n : vector<[4]xi1>
  return %r : vector<[4]xi1>
}
