// %end is a symbol because it stands at the top level, but %opaque is none.
// Symptom: invalid IR.

func.func private @see(index)
func.func private @get() -> index

func.func @result_used_as_a_symbol(%c: i1, %n: index) {
  %end = scf.if %c -> index {
    %opaque = func.call @get() : () -> index
    scf.yield %opaque : index
  } else {
    scf.yield %n : index
  }
  scf.if %c {
    affine.for %i = 0 to %end {
      func.call @see(%i) : (index) -> ()
    }
  }
  return
}
