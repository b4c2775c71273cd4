// Upstream makes an arith.extui to si32, which does not verify.
// Symptom: invalid IR.
func.func @select_of_signed_constants(%c: i1) -> (si32) {
  %a = "emitc.constant"() {value = 1 : si32} : () -> si32
  %b = "emitc.constant"() {value = 0 : si32} : () -> si32
  %r = arith.select %c, %a, %b : si32
  return %r : si32
}

// Upstream makes an arith.extsi to index, which does not verify.
func.func @mulsi_extended_by_one_on_index(%x: index) -> (index, index) {
  %c = arith.constant 1 : index
  %r, %o = arith.mulsi_extended %x, %c : index
  return %r, %o : index, index
}
