// Once `%same` is `%x`, two arguments of the region are printed with one name.
// Symptom: invalid IR.

func.func @f(%x: i32, %y: i32) -> i32 {
  %sum = arith.addi %x, %y : i32
  %same = arith.subi %sum, %y : i32
  %r = emitc.expression %x, %same : (i32, i32) -> i32 {
    %square = emitc.mul %x, %same : (i32, i32) -> i32
    emitc.yield %square : i32
  }
  return %r : i32
}
