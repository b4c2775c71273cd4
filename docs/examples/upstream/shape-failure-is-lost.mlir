// The assertion fails, and the region must not run.
// Symptom: a wrong result.
// Keeps: shape.cstr_require
// Keeps: shape.assuming 

func.func @shape_require_false_loses_assertion() -> !shape.witness {
  %false = arith.constant false
  %w = shape.cstr_require %false, "never holds"
  return %w : !shape.witness
}

func.func @shape_assuming_false_is_inlined(%x: index) -> index {
  %w = shape.const_witness false
  %r = shape.assuming %w -> (index) {
    %y = arith.muli %x, %x : index
    shape.assuming_yield %y : index
  }
  return %r : index
}
