// Inputs for the folders and canonicalization patterns of `amdgpu`.

func.func @load_past_the_end(%m: memref<6xf32>) -> (f32, vector<2xf32>, f32) {
  %c5 = arith.constant 5 : i32
  %c6 = arith.constant 6 : i32
  %a = amdgpu.raw_buffer_load %m[%c6] : memref<6xf32>, i32 -> f32
  %b = amdgpu.raw_buffer_load {indexOffset = 3 : i32} %m[%c5] : memref<6xf32>, i32 -> vector<2xf32>
  %c = amdgpu.raw_buffer_load {boundsCheck = false} %m[%c6] : memref<6xf32>, i32 -> f32
  return %a, %b, %c : f32, vector<2xf32>, f32
}

func.func @load_past_the_last_row(%m: memref<3x5xi16>) -> (i16, i16) {
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %a = amdgpu.raw_buffer_load %m[%c3, %c2] sgprOffset %c2 : memref<3x5xi16>, i32, i32 -> i16
  %b = amdgpu.raw_buffer_load %m[%c2, %c3] : memref<3x5xi16>, i32, i32 -> i16
  return %a, %b : i16, i16
}

func.func @float_writes_past_the_end(%m: memref<6xf32>, %x: f32) {
  %c9 = arith.constant 9 : i32
  amdgpu.raw_buffer_store %x -> %m[%c9] : f32 -> memref<6xf32>, i32
  amdgpu.raw_buffer_atomic_fadd %x -> %m[%c9] : f32 -> memref<6xf32>, i32
  amdgpu.raw_buffer_atomic_fmax %x -> %m[%c9] : f32 -> memref<6xf32>, i32
  return
}

func.func @integer_atomics_past_the_end(%m: memref<6xi32>, %x: i32, %y: i32) -> i32 {
  %c7 = arith.constant 7 : i32
  amdgpu.raw_buffer_atomic_smax %x -> %m[%c7] : i32 -> memref<6xi32>, i32
  amdgpu.raw_buffer_atomic_umin %x -> %m[%c7] : i32 -> memref<6xi32>, i32
  %old = amdgpu.raw_buffer_atomic_cmpswap %x, %y -> %m[%c7] : i32 -> memref<6xi32>, i32
  return %old : i32
}

func.func @barriers_in_a_row() {
  amdgpu.lds_barrier
  amdgpu.lds_barrier
  return
}

func.func @waits_in_a_row() {
  amdgpu.memory_counter_wait load(5) ds(1)
  amdgpu.memory_counter_wait load(2) store(3)
  amdgpu.memory_counter_wait ds(4) exp(0)
  return
}

func.func @gather_between_casts(%from: memref<8x16xf16>, %to: memref<128xf16, 3>, %i: index) {
  %a = memref.cast %from : memref<8x16xf16> to memref<?x16xf16>
  %b = memref.cast %to : memref<128xf16, 3> to memref<?xf16, 3>
  amdgpu.gather_to_lds %a[%i, %i], %b[%i] : vector<2xf16>, memref<?x16xf16>, memref<?xf16, 3>
  return
}

func.func @scales_from_one_vector(%x: vector<32xf8E5M2>, %acc: vector<16xf32>, %scales: vector<2x3xf8E8M0FNU>, %rest: vector<4xf8E8M0FNU>) -> vector<16xf32> {
  %s = vector.extract %scales[0, 1] : f8E8M0FNU from vector<2x3xf8E8M0FNU>
  %t = vector.extract %scales[1, 2] : f8E8M0FNU from vector<2x3xf8E8M0FNU>
  %a = vector.insert %s, %rest[0] : f8E8M0FNU into vector<4xf8E8M0FNU>
  %b = vector.insert %t, %rest[2] : f8E8M0FNU into vector<4xf8E8M0FNU>
  %r = amdgpu.scaled_mfma 32x32x64 (%a[0] * %x) * (%b[2] * %x) + %acc : vector<4xf8E8M0FNU>, vector<32xf8E5M2>, vector<4xf8E8M0FNU>, vector<32xf8E5M2>, vector<16xf32>
  return %r : vector<16xf32>
}

func.func @descriptor_of_constants(%base: !amdgpu.tdm_base<f32>, %n: index) -> !amdgpu.tdm_descriptor {
  %c4 = arith.constant 4 : index
  %c24 = arith.constant 24 : index
  %d = amdgpu.make_dma_descriptor %base globalSize [%n, %c24] globalStride [%c24, 1] sharedSize [%c4, 8] : !amdgpu.tdm_base<f32> -> !amdgpu.tdm_descriptor
  return %d : !amdgpu.tdm_descriptor
}

func.func @gather_descriptor_of_constants(%base: !amdgpu.tdm_gather_base<f32, i32>, %rows: vector<4xi32>) -> !amdgpu.tdm_descriptor {
  %c4 = arith.constant 4 : index
  %c24 = arith.constant 24 : index
  %d = amdgpu.make_gather_dma_descriptor %base[%rows] globalSize [%c24, %c24] globalStride [%c24, 1] sharedSize [%c4, 8] : !amdgpu.tdm_gather_base<f32, i32>, vector<4xi32> -> !amdgpu.tdm_descriptor
  return %d : !amdgpu.tdm_descriptor
}
