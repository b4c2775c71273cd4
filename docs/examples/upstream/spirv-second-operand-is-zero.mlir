// The remainder by 0 is undefined, but must compile. The sum of x and 0 is (x, 0), and upstream gives (0, x).
// Symptom: a crash.
// Keeps: spirv.IAddCarry

func.func @spirv_umod_of_umod_by_zero(%x: i32) -> i32 {
  %six = spirv.Constant 6 : i32
  %zero = spirv.Constant 0 : i32
  %m = spirv.UMod %x, %six : i32
  %r = spirv.UMod %m, %zero : i32
  return %r : i32
}

func.func @spirv_add_carry_of_zero_swaps(%x: i32) -> !spirv.struct<(i32, i32)> {
  %zero = spirv.Constant 0 : i32
  %r = spirv.IAddCarry %x, %zero : !spirv.struct<(i32, i32)>
  return %r : !spirv.struct<(i32, i32)>
}
