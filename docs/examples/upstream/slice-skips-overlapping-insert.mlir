// Upstream calls an insert disjoint because the slice starts before it, though they overlap. Returns
// a[0..3), where lane 2 should be b[0].
// Symptom: invalid IR.
func.func @slice_skips_overlapping_insert(%a: vector<4xi32>, %b: vector<2xi32>, %v: vector<6xi32>) -> vector<3xi32> {
  %x = vector.insert_strided_slice %a, %v {offsets = [0], strides = [1]} : vector<4xi32> into vector<6xi32>
  %y = vector.insert_strided_slice %b, %x {offsets = [2], strides = [1]} : vector<2xi32> into vector<6xi32>
  %r = vector.extract_strided_slice %y {offsets = [0], sizes = [3], strides = [1]} : vector<6xi32> to vector<3xi32>
  return %r : vector<3xi32>
}

// Upstream ignores the dimensions without an offset, and slices the narrower inserted vector; the
// result does not verify.
func.func @slice_of_insert_short_offsets(%a: vector<3x2xi32>, %v: vector<4x5xi32>) -> vector<2x5xi32> {
  %x = vector.insert_strided_slice %a, %v {offsets = [0, 1], strides = [1, 1]} : vector<3x2xi32> into vector<4x5xi32>
  %r = vector.extract_strided_slice %x {offsets = [1], sizes = [2], strides = [1]} : vector<4x5xi32> to vector<2x5xi32>
  return %r : vector<2x5xi32>
}
