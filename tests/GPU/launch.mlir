// RUN: mlir-ext-opt %s --ext-range-canonicalize=promote-single-iter | same-behavior %s - | FileCheck %s

func.func private @see(index)

// CHECK-LABEL: @distributed
// CHECK-NOT: {{scf.for|affine.min}}
// CHECK: call @see
// CHECK: scf.for
// CHECK-NOT: affine.min
func.func @distributed(%blocks: index) {
  %one = arith.constant 1 : index
  %six = arith.constant 6 : index
  %exact = arith.constant 48 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %blocks, %gy = %one, %gz = %one)
      threads(%tx, %ty, %tz) in (%sx = %one, %sy = %six, %sz = %one) {
    %id = gpu.thread_id y
    %count = gpu.block_dim y
    %start = affine.apply affine_map<()[id] -> (id * 8)>()[%id]
    %step = affine.apply affine_map<()[count] -> (count * 8)>()[%count]
    scf.for %i = %start to %exact step %step {
      %size = affine.min affine_map<(i) -> (8, 48 - i)>(%i)
      func.call @see(%size) : (index) -> ()
    }
    // With any number of blocks, some may be idle, but no tile is partial.
    %cyclicStart = affine.apply affine_map<()[id] -> (id * 8)>()[%bx]
    %cyclicStep = affine.apply affine_map<()[count] -> (count * 8)>()[%gx]
    scf.for %i = %cyclicStart to %exact step %cyclicStep {
      %size = affine.min affine_map<(i) -> (8, 48 - i)>(%i)
      func.call @see(%size) : (index) -> ()
    }
    gpu.terminator
  }
  return
}
