// Upstream passes a value of the before region to the moved body as a block argument, which is no
// affine symbol, so the output does not verify.
// Symptom: invalid IR.
func.func @f(%n: index, %k: index, %m: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.while (%i = %c0) : (index) -> index {
    %at = arith.muli %k, %k : index
    %go = arith.cmpi slt, %i, %n : index
    scf.if %go {
      affine.store %i, %m[symbol(%at)] : memref<?xindex>
    }
    scf.condition(%go) %i : index
  } do {
  ^bb0(%j: index):
    %next = arith.addi %j, %c1 : index
    scf.yield %next : index
  }
  return
}
