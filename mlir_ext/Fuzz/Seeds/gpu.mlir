// Inputs for the rewrites of `gpu` that generated programs seldom reach.

func.func @size_of_an_allocation(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %m = gpu.alloc(%n) : memref<3x?xf32>
  %size = memref.dim %m, %c1 : memref<3x?xf32>
  gpu.dealloc %m : memref<3x?xf32>
  return %size : index
}

// -----

func.func @broadcast_twice(%x: f32, %lane: i32) -> f32 {
  %a = gpu.subgroup_broadcast %x, specific_lane %lane : f32
  %b = gpu.subgroup_broadcast %a, first_active_lane : f32
  return %b : f32
}
