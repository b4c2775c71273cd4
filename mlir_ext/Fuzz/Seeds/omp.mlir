// Inputs for the canonicalization pattern of `omp.atomic.update`.

func.func @update_to_itself(%m: memref<i64>) {
  omp.atomic.update %m : memref<i64> {
  ^bb0(%old: i64):
    %zero = arith.constant 0 : i64
    %new = arith.ori %old, %zero : i64
    omp.yield(%new : i64)
  }
  return
}

func.func @update_to_another_value(%m: memref<f32>, %x: f32) {
  omp.atomic.update memory_order(seq_cst) hint(contended) %m : memref<f32> {
  ^bb0(%old: f32):
    omp.yield(%x : f32)
  }
  return
}
