// Upstream marks a transfer that starts at -2 in bounds.
// Symptom: a wrong result.
func.func @in_bounds_negative_start(%m: memref<6xi32>, %pad: i32, %w: vector<4xi32>) -> vector<4xi32> {
  %i = arith.constant -2 : index
  %r = vector.transfer_read %m[%i], %pad : memref<6xi32>, vector<4xi32>
  vector.transfer_write %w, %m[%i] : vector<4xi32>, memref<6xi32>
  return %r : vector<4xi32>
}

// Upstream marks vector<[4]> at index 1 of 6 elements in bounds, which is false for vscale > 1.
func.func @in_bounds_scalable(%m: memref<6xi32>, %pad: i32, %w: vector<[4]xi32>) -> vector<[4]xi32> {
  %c1 = arith.constant 1 : index
  %r = vector.transfer_read %m[%c1], %pad : memref<6xi32>, vector<[4]xi32>
  vector.transfer_write %w, %m[%c1] : vector<[4]xi32>, memref<6xi32>
  return %r : vector<[4]xi32>
}

// index + 4 wraps, so a transfer that starts near INT64_MAX is marked in bounds.
func.func @in_bounds_end_overflows(%m: memref<6xi32>, %pad: i32) -> vector<4xi32> {
  %i = arith.constant 9223372036854775806 : index
  %r = vector.transfer_read %m[%i], %pad : memref<6xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
