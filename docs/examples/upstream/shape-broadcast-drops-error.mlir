// Upstream builds the op again without the cast, and without its message.
// Symptom: a wrong result.
// Keeps: no fit

func.func @f(%a: tensor<2xindex>, %b: !shape.shape) -> !shape.shape {
  %open = tensor.cast %a : tensor<2xindex> to tensor<?xindex>
  %r = shape.broadcast %open, %b {error = "no fit"} : tensor<?xindex>, !shape.shape -> !shape.shape
  return %r : !shape.shape
}
