// Inputs for the canonicalization patterns of `acc`.

func.func @enter_data_if_constant(%m: memref<8xf32>) {
  %true = arith.constant true
  %false = arith.constant false
  %d = acc.copyin varPtr(%m : memref<8xf32>) -> memref<8xf32>
  acc.enter_data if(%true) dataOperands(%d : memref<8xf32>)
  acc.enter_data if(%false) dataOperands(%d : memref<8xf32>)
  return
}

func.func @exit_data_if_constant(%m: memref<8xf32>) {
  %true = arith.constant true
  %false = arith.constant false
  %d = acc.getdeviceptr varPtr(%m : memref<8xf32>) -> memref<8xf32>
  acc.exit_data if(%false) dataOperands(%d : memref<8xf32>)
  acc.exit_data if(%true) dataOperands(%d : memref<8xf32>)
  acc.delete accPtr(%d : memref<8xf32>)
  return
}

func.func @update_if_constant(%m: memref<8xf32>) {
  %true = arith.constant true
  %false = arith.constant false
  %d = acc.update_device varPtr(%m : memref<8xf32>) -> memref<8xf32>
  acc.update if(%true) dataOperands(%d : memref<8xf32>)
  acc.update if(%false) dataOperands(%d : memref<8xf32>)
  return
}

func.func @host_data_if_true(%m: memref<i32>, %x: i32) {
  %true = arith.constant true
  %d = acc.use_device varPtr(%m : memref<i32>) -> memref<i32>
  acc.host_data if(%true) dataOperands(%d : memref<i32>) {
    memref.store %x, %d[] : memref<i32>
    acc.terminator
  }
  return
}

func.func @host_data_if_false(%m: memref<i32>, %x: i32) {
  %false = arith.constant false
  %d = acc.use_device varPtr(%m : memref<i32>) -> memref<i32>
  acc.host_data if(%false) dataOperands(%d : memref<i32>) {
    memref.store %x, %m[] : memref<i32>
    acc.terminator
  }
  return
}

func.func @atomic_update_to_itself(%m: memref<i64>) {
  acc.atomic.update %m : memref<i64> {
  ^bb0(%old: i64):
    acc.yield %old : i64
  }
  return
}

func.func @atomic_update_to_another_value(%m: memref<f32>, %x: f32) {
  acc.atomic.update %m : memref<f32> {
  ^bb0(%old: f32):
    acc.yield %x : f32
  }
  return
}

func.func @empty_kernel_environments(%queue: i32) {
  acc.kernel_environment {
  ^bb0:
  }
  acc.kernel_environment wait({%queue : i32}) {
  ^bb0:
  }
  acc.kernel_environment wait {
  ^bb0:
  }
  return
}
