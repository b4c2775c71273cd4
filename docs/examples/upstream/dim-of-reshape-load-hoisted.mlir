// Upstream loads shape[2] right after the reshape, above the check that the rank exceeds 2: an out-of-
// bounds load for lower ranks.
// Symptom: a wrong result.
func.func @f(%m: memref<?xi32>, %shape: memref<?xindex>) -> index {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %r = memref.reshape %m(%shape) : (memref<?xi32>, memref<?xindex>) -> memref<*xi32>
  %rank = memref.rank %r : memref<*xi32>
  %has = arith.cmpi sgt, %rank, %c2 : index
  %d = scf.if %has -> index {
    %x = memref.dim %r, %c2 : memref<*xi32>
    scf.yield %x : index
  } else {
    scf.yield %c0 : index
  }
  return %d : index
}
