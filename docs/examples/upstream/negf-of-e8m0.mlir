// The type has no sign. Upstream makes a constant whose bits are those of 2^126, and whose extension is -0.25.
// Symptom: a wrong result.
// Keeps: arith.negf

func.func @negf_of_e8m0() -> (i8, f32) {
  %a = arith.constant 0.25 : f8E8M0FNU
  %n = arith.negf %a : f8E8M0FNU
  %bits = arith.bitcast %n : f8E8M0FNU to i8
  %wide = arith.extf %n : f8E8M0FNU to f32
  return %bits, %wide : i8, f32
}
