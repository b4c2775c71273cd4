// Upstream makes a view of a strided memref, which does not verify. A cast from memref<*xi8> fails
// likewise.
// Symptom: invalid IR.
func.func @view_of_cast_with_layout(%m: memref<16xi8, strided<[1], offset: ?>>) -> memref<4xi32> {
  %c0 = arith.constant 0 : index
  %a = memref.cast %m : memref<16xi8, strided<[1], offset: ?>> to memref<16xi8>
  %v = memref.view %a[%c0][] : memref<16xi8> to memref<4xi32>
  return %v : memref<4xi32>
}

// Upstream casts 4 elements to 5, which does not verify. Through memref<*xi32> it casts rank 1 to rank
// 2.
func.func private @use1(memref<5xi32>)
func.func @memref_cast_chain_contradicts(%run: i1, %m: memref<4xi32>) {
  scf.if %run {
    %a = memref.cast %m : memref<4xi32> to memref<?xi32>
    %b = memref.cast %a : memref<?xi32> to memref<5xi32>
    func.call @use1(%b) : (memref<5xi32>) -> ()
  }
  return
}

// Upstream copies 4 elements to 5, which does not verify.
func.func @memref_copy_of_cast_contradicts(%run: i1, %m: memref<4xi32>, %n: memref<5xi32>) {
  scf.if %run {
    %a = memref.cast %m : memref<4xi32> to memref<?xi32>
    memref.copy %a, %n : memref<?xi32> to memref<5xi32>
  }
  return
}

// Upstream expands memref<8xi32> into 3x2, which does not verify. A constant size of -4 fails
// likewise.
func.func private @use3(memref<?x2xi32>)
func.func @memref_expand_of_cast_wrong_product(%run: i1, %t: memref<8xi32>) {
  %c3 = arith.constant 3 : index
  scf.if %run {
    %d = memref.cast %t : memref<8xi32> to memref<?xi32>
    %b = memref.expand_shape %d [[0, 1]] output_shape [%c3, 2] : memref<?xi32> into memref<?x2xi32>
    func.call @use3(%b) : (memref<?x2xi32>) -> ()
  }
  return
}

// Upstream takes 6 elements of a memref<4xi32>, which does not verify.
func.func private @use4(memref<6xi32, strided<[1]>>)
func.func @subview_of_cast_out_of_bounds(%run: i1, %m: memref<4xi32>) {
  scf.if %run {
    %d = memref.cast %m : memref<4xi32> to memref<?xi32>
    %s = memref.subview %d[0] [6] [1] : memref<?xi32> to memref<6xi32, strided<[1]>>
    func.call @use4(%s) : (memref<6xi32, strided<[1]>>) -> ()
  }
  return
}
