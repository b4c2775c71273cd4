// Upstream looks through both casts and copies 4 elements to 5, which does not verify.
// bufferization.materialize_in_destination fails likewise (confirmed): there, skip if the two shapes
// are not compatible.
// Symptom: invalid IR.
func.func private @use(tensor<?xi32>)
func.func @linalg_tensor_cast_contradicts(%run: i1, %a: tensor<4xi32>, %b: tensor<5xi32>) {
  scf.if %run {
    %x = tensor.cast %a : tensor<4xi32> to tensor<?xi32>
    %y = tensor.cast %b : tensor<5xi32> to tensor<?xi32>
    %r = linalg.copy ins(%x : tensor<?xi32>) outs(%y : tensor<?xi32>) -> tensor<?xi32>
    func.call @use(%r) : (tensor<?xi32>) -> ()
  }
  return
}

// Upstream copies 4 elements to 5, which does not verify. linalg.softmax fails likewise (confirmed):
// there, skip if the two shapes are not compatible.
func.func @linalg_memref_cast_contradicts(%run: i1, %a: memref<4xi32>, %b: memref<5xi32>) {
  scf.if %run {
    %x = memref.cast %a : memref<4xi32> to memref<?xi32>
    linalg.copy ins(%x : memref<?xi32>) outs(%b : memref<5xi32>)
  }
  return
}

// Upstream packs 7 elements in tiles of 4 without padding, which does not verify.
func.func private @use2(tensor<?x4xi32>)
func.func @pack_of_cast_contradicts(%run: i1, %a: tensor<7xi32>, %b: tensor<?x4xi32>) {
  scf.if %run {
    %d = tensor.cast %a : tensor<7xi32> to tensor<?xi32>
    %p = linalg.pack %d inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<?xi32> -> tensor<?x4xi32>
    func.call @use2(%p) : (tensor<?x4xi32>) -> ()
  }
  return
}

// Upstream unpacks 2x4 into 12 elements, which does not verify.
func.func private @use3(tensor<12xi32>)
func.func @unpack_of_cast_contradicts(%run: i1, %a: tensor<2x4xi32>, %b: tensor<12xi32>) {
  scf.if %run {
    %d = tensor.cast %a : tensor<2x4xi32> to tensor<?x4xi32>
    %p = linalg.unpack %d inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<?x4xi32> -> tensor<12xi32>
    func.call @use3(%p) : (tensor<12xi32>) -> ()
  }
  return
}

// The verifier looks through constant tile operands, so a fold to 3 (not a divisor of 8, no padding)
// or to 0 makes the pack invalid.
func.func private @use4(tensor<?x?xi32>)
func.func @pack_tile_operand_becomes_constant(%run: i1, %a: tensor<8xi32>, %b: tensor<?x?xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.if %run {
    %n = arith.addi %c1, %c2 : index
    %p = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%n] into %b : tensor<8xi32> -> tensor<?x?xi32>
    func.call @use4(%p) : (tensor<?x?xi32>) -> ()
  }
  return
}
