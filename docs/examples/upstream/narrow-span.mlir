// The loop runs three times, though its span does not fit in an i8.
// Symptom: a wrong result.

func.func private @see(index)

func.func @narrow_span() {
  %low = arith.constant -90 : i8
  %high = arith.constant 90 : i8
  %step = arith.constant 60 : i8
  scf.for %i = %low to %high step %step : i8 {
    %wide = arith.index_cast %i : i8 to index
    func.call @see(%wide) : (index) -> ()
  }
  return
}
