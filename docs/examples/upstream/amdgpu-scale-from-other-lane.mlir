// The first scale is lane 2 of %rest. Upstream takes the value that was inserted at lane 0.
// Symptom: a wrong result.
// Keeps: vector.insert

func.func @f(%x: vector<32xf8E5M2>, %acc: vector<16xf32>, %scales: vector<8xf8E8M0FNU>, %rest: vector<4xf8E8M0FNU>) -> vector<16xf32> {
  %s = vector.extract %scales[5] : f8E8M0FNU from vector<8xf8E8M0FNU>
  %a = vector.insert %s, %rest[0] : f8E8M0FNU into vector<4xf8E8M0FNU>
  %r = amdgpu.scaled_mfma 32x32x64 (%a[2] * %x) * (%a[0] * %x) + %acc : vector<4xf8E8M0FNU>, vector<32xf8E5M2>, vector<4xf8E8M0FNU>, vector<32xf8E5M2>, vector<16xf32>
  return %r : vector<16xf32>
}
