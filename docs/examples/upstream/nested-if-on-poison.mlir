// Upstream branches on andi(outer, inner). When outer is false and inner is poison, the original is
// defined and the new branch is not.
// Symptom: a wrong result.
func.func private @use(index)
func.func @f(%x: index, %s: index) {
  %c64 = arith.constant 64 : index
  %small = arith.cmpi ult, %s, %c64 : index
  %bits = arith.shrui %x, %s : index
  %odd = arith.cmpi ugt, %bits, %c64 : index
  scf.if %small {
    scf.if %odd {
      func.call @use(%x) : (index) -> ()
    }
  }
  return
}
