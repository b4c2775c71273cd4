func.func @f(%first: i1, %second: i1, %given: memref<2xf32>) -> (i1, i1) {
  %a = memref.alloc() : memref<2xf32>
  %b = memref.alloc() : memref<2xf32>
  %c = memref.alloc() : memref<2xf32>
  %kept = arith.select %first, %a, %b : memref<2xf32>
  %owned = bufferization.dealloc (%a, %b, %c : memref<2xf32>, memref<2xf32>, memref<2xf32>) if (%first, %second, %first)
      retain (%kept : memref<2xf32>)
  %twice = bufferization.dealloc (%kept, %a : memref<2xf32>, memref<2xf32>) if (%first, %second) retain (%given : memref<2xf32>)
  return %owned, %twice : i1, i1
}
