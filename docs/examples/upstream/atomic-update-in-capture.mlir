// A capture needs its two ops, of which the first is no write. An update that is `seq_cst` orders memory.
// Symptom: invalid IR.
// Keeps: seq_cst

func.func @omp_atomic_capture_loses_update(%m: memref<i32>, %v: memref<i32>) {
  omp.atomic.capture {
    omp.atomic.update %m : memref<i32> {
    ^bb0(%old: i32):
      omp.yield(%old : i32)
    }
    omp.atomic.read %v = %m : memref<i32>, memref<i32>, i32
  }
  return
}

func.func @acc_atomic_capture_write_first(%m: memref<i32>, %v: memref<i32>, %x: i32) {
  acc.atomic.capture {
    acc.atomic.update %m : memref<i32> {
    ^bb0(%old: i32):
      acc.yield %x : i32
    }
    acc.atomic.read %v = %m : memref<i32>, memref<i32>, i32
  }
  return
}

func.func @omp_atomic_update_drops_flush(%m: memref<i32>) {
  omp.atomic.update memory_order(seq_cst) %m : memref<i32> {
  ^bb0(%old: i32):
    omp.yield(%old : i32)
  }
  return
}
