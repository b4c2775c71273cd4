// Inputs for the rewrites of `affine` that generated programs seldom reach.

func.func @linearize_part_of_a_split(%n: index, %last: index) -> index {
  %d:3 = affine.delinearize_index %n into (3, 4, 5) : index, index, index
  %r = affine.linearize_index [%d#1, %d#2, %last] by (4, 5, 2) : index
  return %r : index
}

func.func @linearize_a_whole_split(%n: index, %size: index) -> index {
  %d:3 = affine.delinearize_index %n into (%size, 6) : index, index, index
  %r = affine.linearize_index [%d#0, %d#1, %d#2] by (%size, 6) : index
  return %r : index
}

func.func @split_the_last_digit(%i: index, %j: index) -> (index, index, index) {
  %n = affine.linearize_index disjoint [%i, %j] by (5, 12) : index
  %d:3 = affine.delinearize_index %n into (3, 4) : index, index, index
  return %d#0, %d#1, %d#2 : index, index, index
}

func.func @prefetch_from_a_cast(%m: memref<9xi32>, %i: index) {
  %d = memref.cast %m : memref<9xi32> to memref<?xi32>
  affine.prefetch %d[symbol(%i) + 1], read, locality<2>, data : memref<?xi32>
  return
}

func.func @dma_between_casts(%from: memref<8xf32>, %to: memref<8xf32, 1>, %tag: memref<1xi32>) {
  %n = arith.constant 8 : index
  %a = memref.cast %from : memref<8xf32> to memref<?xf32>
  %t = memref.cast %tag : memref<1xi32> to memref<?xi32>
  affine.dma_start %a[0], %to[0], %t[0], %n : memref<?xf32>, memref<8xf32, 1>, memref<?xi32>
  affine.dma_wait %t[0], %n : memref<?xi32>
  return
}
