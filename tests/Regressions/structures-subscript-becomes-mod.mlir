// The stores go to elements 15 to 22 and 31 to 38. The subscript is no remainder.
// RUN: mlir-ext-opt %s --ext-affine-simplify-structures | same-behavior %s -

func.func @f(%m: memref<64xindex>) {
  affine.for %i = 8 to 24 {
    %last = affine.apply affine_map<(d0) -> ((d0 floordiv 8) * 8 - 1)>(%i)
    affine.store %i, %m[%i + %last] : memref<64xindex>
  }
  return
}
