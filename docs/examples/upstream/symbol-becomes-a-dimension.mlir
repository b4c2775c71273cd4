// Once `%same` is `%i`, the map divides by the variable of a loop.
// Symptom: invalid IR.

func.func @f(%m: memref<8xindex>, %x: index) {
  %c0 = arith.constant 0 : index
  affine.for %i = 1 to 8 {
    %same = arith.addi %i, %c0 : index
    %r = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%x)[%same]
    affine.store %r, %m[%i] : memref<8xindex>
  }
  return
}
