memref.global "private" constant @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global "private" constant @sevens : memref<4xi32> = dense<7>
memref.global "private" @counter : memref<1xi32> = dense<0>

func.func @f(%i: index) -> (i32, i32, i32, i32, i32, i32) {
  %table = memref.get_global @table : memref<2x3xi32>
  %sevens = memref.get_global @sevens : memref<4xi32>
  %counter = memref.get_global @counter : memref<1xi32>
  %0 = affine.load %table[0, 2] : memref<2x3xi32>
  %1 = affine.load %table[1, %i] : memref<2x3xi32>
  %2 = affine.load %sevens[%i] : memref<4xi32>
  %3 = affine.load %counter[0] : memref<1xi32>
  %4 = affine.load %table[1, 0] : memref<2x3xi32>
  %5 = affine.load %table[1, 2] : memref<2x3xi32>
  return %0, %1, %2, %3, %4, %5 : i32, i32, i32, i32, i32, i32
}
