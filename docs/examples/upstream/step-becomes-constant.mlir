// The loop is undefined with a negative step, which makes the program wrong only where it is reached.
// Symptom: invalid IR.

func.func @f(%m: memref<8xindex>, %n: index, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.if %c {
    %back = arith.subi %c0, %c1 : index
    scf.parallel (%i) = (%c0) to (%n) step (%back) {
      memref.store %i, %m[%i] : memref<8xindex>
    }
  }
  return
}
