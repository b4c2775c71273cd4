// Upstream takes a reduced [1] dimension for one lane and leaves out the others.
// Symptom: a wrong result.
func.func @f(%v: vector<1x[1]xi32>, %acc: i32) -> i32 {
  %r = vector.multi_reduction <add>, %v, %acc [0, 1] : vector<1x[1]xi32> to i32
  return %r : i32
}
