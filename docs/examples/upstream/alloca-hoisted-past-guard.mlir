// Upstream hoists alloca(%n) above the check that %n is positive, so a negative %n now reaches it.
// Symptom: a wrong result.
func.func private @use(memref<?xi32>)
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %ok = arith.cmpi sgt, %n, %c0 : index
  scf.if %ok {
    memref.alloca_scope {
      %a = memref.alloca(%n) : memref<?xi32>
      func.call @use(%a) : (memref<?xi32>) -> ()
    }
  }
  return
}
