// RUN: mlir-ext-opt %s --ext-range-canonicalize | FileCheck %s

gpu.module @kernels {
  // CHECK-LABEL: @known_sizes
  // CHECK-NOT: arith.minsi
  // CHECK: arith.minui
  gpu.func @known_sizes(%out: memref<?xindex>) kernel attributes {known_block_size = array<i32: 32, 4, 1>} {
    %limit = arith.constant 31 : index
    %thread = gpu.thread_id x
    %block = gpu.block_id x
    %bounded = gpu.block_id y upper_bound 32
    %a = arith.minsi %thread, %limit : index
    %b = arith.minsi %bounded, %limit : index
    %c = arith.minui %block, %limit : index
    memref.store %a, %out[%c] : memref<?xindex>
    memref.store %b, %out[%c] : memref<?xindex>
    gpu.return
  }
}
