// Poison is no number that a constant could hold.
// Symptom: invalid IR.

func.func @spirv_add_carry_of_poison() -> !spirv.struct<(i32, i32)> {
  %six = spirv.Constant 6 : i32
  %p = ub.poison : i32
  %r = spirv.IAddCarry %six, %p : !spirv.struct<(i32, i32)>
  return %r : !spirv.struct<(i32, i32)>
}
