// With no reduced dimension, the folder gives the source for rank 1, while the pattern gives acc +
// source for higher ranks.
// Symptom: a wrong result.
func.func @f(%v: vector<3xi32>, %acc: vector<3xi32>, %w: vector<1x3xi32>, %wacc: vector<1x3xi32>) -> (vector<3xi32>, vector<1x3xi32>) {
  %r = vector.multi_reduction <add>, %v, %acc [] : vector<3xi32> to vector<3xi32>
  %s = vector.multi_reduction <add>, %w, %wacc [] : vector<1x3xi32> to vector<1x3xi32>
  return %r, %s : vector<3xi32>, vector<1x3xi32>
}
