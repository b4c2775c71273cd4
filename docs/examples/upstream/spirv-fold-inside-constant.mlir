// The region has to hold the sum itself.
// Symptom: invalid IR.

func.func @spirv_fold_inside_spec_constant_operation() -> i32 {
  %a = spirv.Constant 2 : i32
  %r = spirv.SpecConstantOperation wraps "spirv.IAdd"(%a, %a) : (i32, i32) -> i32
  return %r : i32
}
