// @main(0) returns: the loop does not run, so nothing reads the limit.
// RUN: mlir-ext-opt %s --ext-split-loops | same-behavior %s -

func.func private @work(index)
func.func private @rows(%n: index, %limit: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %in = arith.cmpi slt, %i, %limit : index
    scf.if %in {
      func.call @work(%i) : (index) -> ()
    }
  }
  return
}
func.func @main(%n: index) {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %unset = ub.poison : index
  %any = arith.cmpi sgt, %n, %c0 : index
  %limit = arith.select %any, %c5, %unset : index
  func.call @rows(%n, %limit) : (index, index) -> ()
  return
}
