// Inputs for the rewrites of `memref` that generated programs seldom reach.

func.func @size_of_a_reshape(%m: memref<?xi32>, %shape: memref<2xindex>) -> index {
  %c1 = arith.constant 1 : index
  %r = memref.reshape %m(%shape) : (memref<?xi32>, memref<2xindex>) -> memref<?x?xi32>
  %size = memref.dim %r, %c1 : memref<?x?xi32>
  return %size : index
}

func.func @unused_reallocation() {
  %m = memref.alloc() : memref<3xi32>
  %larger = memref.realloc %m : memref<3xi32> to memref<5xi32>
  return
}

func.func @expand_a_collapse(%m: memref<2x3x4xi32>) -> memref<6x4xi32> {
  %flat = memref.collapse_shape %m [[0, 1, 2]] : memref<2x3x4xi32> into memref<24xi32>
  %r = memref.expand_shape %flat [[0, 1]] output_shape [6, 4] : memref<24xi32> into memref<6x4xi32>
  return %r : memref<6x4xi32>
}

func.func @assume_alignment_twice(%m: memref<4xf32>) -> memref<4xf32> {
  %a = memref.assume_alignment %m, 16 : memref<4xf32>
  %b = memref.assume_alignment %a, 16 : memref<4xf32>
  return %b : memref<4xf32>
}

func.func @dma_between_casts(%from: memref<8xf32>, %to: memref<8xf32, 1>, %tag: memref<1xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %a = memref.cast %from : memref<8xf32> to memref<?xf32>
  %t = memref.cast %tag : memref<1xi32> to memref<?xi32>
  memref.dma_start %a[%c0], %to[%c0], %n, %t[%c0] : memref<?xf32>, memref<8xf32, 1>, memref<?xi32>
  memref.dma_wait %t[%c0], %n : memref<?xi32>
  return
}

func.func @prefetch_from_a_cast(%m: memref<9xi32>, %i: index) {
  %d = memref.cast %m : memref<9xi32> to memref<?xi32>
  memref.prefetch %d[%i], write, locality<1>, data : memref<?xi32>
  return
}

func.func @view_of_the_whole(%m: memref<12xi8>) -> memref<12xi8> {
  %c0 = arith.constant 0 : index
  %v = memref.view %m[%c0][] : memref<12xi8> to memref<12xi8>
  return %v : memref<12xi8>
}
