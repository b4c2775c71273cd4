// Upstream returns v[0] even if the lane is masked off, where the result is the neutral value (0 for
// add).
// Symptom: a wrong result.
func.func @reduction_masked_without_acc(%v: vector<1xi32>, %m: vector<1xi1>) -> i32 {
  %r = vector.mask %m { vector.reduction <add>, %v : vector<1xi32> into i32 } : vector<1xi1> -> i32
  return %r : i32
}

// Upstream takes vector<[1]xT> for one lane, so lanes 1 to vscale-1 are left out.
func.func @reduction_scalable_unit(%v: vector<[1]xi32>) -> i32 {
  %r = vector.reduction <add>, %v : vector<[1]xi32> into i32
  return %r : i32
}
