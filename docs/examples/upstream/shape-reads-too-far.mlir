// The ops lack an operand, a shaped type and an extent at -1.
// Symptom: a crash.

func.func @shape_broadcast_of_nothing() -> !shape.shape {
  %r = "shape.broadcast"() : () -> !shape.shape
  return %r : !shape.shape
}

func.func @shape_broadcastable_of_value_shape(%v: !shape.value_shape, %b: !shape.shape) -> !shape.witness {
  %a = shape.shape_of %v : !shape.value_shape -> !shape.shape
  %w = shape.cstr_broadcastable %a, %b : !shape.shape, !shape.shape
  return %w : !shape.witness
}

func.func @shape_get_extent_negative() -> index {
  %a = shape.const_shape [2, 3] : tensor<2xindex>
  %c = arith.constant -1 : index
  %r = shape.get_extent %a, %c : tensor<2xindex>, index -> index
  return %r : index
}

// The last two constraints follow from the first two. Upstream looks at one again after it has erased it.
func.func @shape_assuming_all_erases_twice(%a: !shape.shape, %b: !shape.shape, %c: !shape.shape, %d: !shape.shape, %e: !shape.shape, %g: !shape.shape) -> !shape.witness {
  %0 = shape.cstr_broadcastable %a, %b, %c : !shape.shape, !shape.shape, !shape.shape
  %1 = shape.cstr_broadcastable %d, %e, %g : !shape.shape, !shape.shape, !shape.shape
  %2 = shape.cstr_broadcastable %a, %b : !shape.shape, !shape.shape
  %3 = shape.cstr_broadcastable %d, %e : !shape.shape, !shape.shape
  %w = shape.assuming_all %0, %1, %2, %3
  return %w : !shape.witness
}
