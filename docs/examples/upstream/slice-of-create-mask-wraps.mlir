// Upstream computes n - 3 with wrapping. For n = INT64_MIN the mask is all false, but the new one is
// all true.
// Symptom: a wrong result.
func.func @f(%n: index) -> vector<2xi1> {
  %m = vector.create_mask %n : vector<6xi1>
  %r = vector.extract_strided_slice %m {offsets = [3], sizes = [2], strides = [1]} : vector<6xi1> to vector<2xi1>
  return %r : vector<2xi1>
}
