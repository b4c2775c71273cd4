// Both arguments of the body are the result of the `scf.if`.
// Symptom: a wrong result.

func.func private @see(index)

func.func @value_forwarded_twice(%n: index) {
  %one = arith.constant 1 : index
  %r:2 = scf.while (%i = %n) : (index) -> (index, index) {
    %more = arith.cmpi sgt, %i, %one : index
    %next = scf.if %more -> index {
      func.call @see(%i) : (index) -> ()
      %less = arith.subi %i, %one : index
      scf.yield %less : index
    } else {
      scf.yield %n : index
    }
    scf.condition(%more) %next, %next : index, index
  } do {
  ^body(%first: index, %second: index):
    func.call @see(%second) : (index) -> ()
    scf.yield %first : index
  }
  return
}
