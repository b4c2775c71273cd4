// Upstream makes one op of 4,224 operands. Twenty more steps would exhaust the memory.
// Symptom: a wrong result.
// Keeps: %1 = tosa.concat

!t = tensor<?xf32>
func.func @f(%a0: !t) -> !t {
  %a1 = tosa.concat %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0, %a0 {axis = 0 : i32}
      : (!t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t) -> !t
  %a2 = tosa.concat %a1, %a1 {axis = 0 : i32} : (!t, !t) -> !t
  %a3 = tosa.concat %a2, %a2 {axis = 0 : i32} : (!t, !t) -> !t
  %a4 = tosa.concat %a3, %a3 {axis = 0 : i32} : (!t, !t) -> !t
  %a5 = tosa.concat %a4, %a4 {axis = 0 : i32} : (!t, !t) -> !t
  %a6 = tosa.concat %a5, %a5 {axis = 0 : i32} : (!t, !t) -> !t
  %a7 = tosa.concat %a6, %a6 {axis = 0 : i32} : (!t, !t) -> !t
  %a8 = tosa.concat %a7, %a7 {axis = 0 : i32} : (!t, !t) -> !t
  return %a8 : !t
}
