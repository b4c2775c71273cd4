// Ops of the spirv dialect that fold or have a canonicalization pattern.

func.func @arithmetic_of_scalars() -> (i32, i32, i32, i32, i32) {
  %a = spirv.Constant -29 : i32
  %b = spirv.Constant 4 : i32
  %iadd = spirv.IAdd %a, %b : i32
  %isub = spirv.ISub %a, %b : i32
  %imul = spirv.IMul %a, %b : i32
  %udiv = spirv.UDiv %a, %b : i32
  %umod = spirv.UMod %a, %b : i32
  return %iadd, %isub, %imul, %udiv, %umod : i32, i32, i32, i32, i32
}

func.func @arithmetic_of_splats() -> (vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>) {
  %a = spirv.Constant dense<45> : vector<2xi32>
  %b = spirv.Constant dense<7> : vector<2xi32>
  %iadd = spirv.IAdd %a, %b : vector<2xi32>
  %isub = spirv.ISub %a, %b : vector<2xi32>
  %imul = spirv.IMul %a, %b : vector<2xi32>
  %udiv = spirv.UDiv %a, %b : vector<2xi32>
  %umod = spirv.UMod %a, %b : vector<2xi32>
  return %iadd, %isub, %imul, %udiv, %umod : vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>
}

func.func @arithmetic_of_elements() -> (vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>) {
  %a = spirv.Constant dense<[-50, 13]> : vector<2xi32>
  %b = spirv.Constant dense<[3, 9]> : vector<2xi32>
  %iadd = spirv.IAdd %a, %b : vector<2xi32>
  %isub = spirv.ISub %a, %b : vector<2xi32>
  %imul = spirv.IMul %a, %b : vector<2xi32>
  %udiv = spirv.UDiv %a, %b : vector<2xi32>
  %umod = spirv.UMod %a, %b : vector<2xi32>
  return %iadd, %isub, %imul, %udiv, %umod : vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>
}

func.func @signed_division_of_scalars() -> (i32, i32, i32) {
  %a = spirv.Constant -29 : i32
  %b = spirv.Constant 4 : i32
  %sdiv = spirv.SDiv %a, %b : i32
  %smod = spirv.SMod %a, %b : i32
  %srem = spirv.SRem %a, %b : i32
  return %sdiv, %smod, %srem : i32, i32, i32
}

func.func @signed_division_of_splats() -> (vector<2xi32>, vector<2xi32>, vector<2xi32>) {
  %a = spirv.Constant dense<45> : vector<2xi32>
  %b = spirv.Constant dense<7> : vector<2xi32>
  %sdiv = spirv.SDiv %a, %b : vector<2xi32>
  %smod = spirv.SMod %a, %b : vector<2xi32>
  %srem = spirv.SRem %a, %b : vector<2xi32>
  return %sdiv, %smod, %srem : vector<2xi32>, vector<2xi32>, vector<2xi32>
}

func.func @signed_division_of_elements() -> (vector<2xi32>, vector<2xi32>, vector<2xi32>) {
  %a = spirv.Constant dense<[-50, 13]> : vector<2xi32>
  %b = spirv.Constant dense<[3, 9]> : vector<2xi32>
  %sdiv = spirv.SDiv %a, %b : vector<2xi32>
  %smod = spirv.SMod %a, %b : vector<2xi32>
  %srem = spirv.SRem %a, %b : vector<2xi32>
  return %sdiv, %smod, %srem : vector<2xi32>, vector<2xi32>, vector<2xi32>
}

func.func @bits_of_scalars() -> (i32, i32, i32, i32, i32, i32) {
  %a = spirv.Constant -29 : i32
  %b = spirv.Constant 4 : i32
  %bitwise_and = spirv.BitwiseAnd %a, %b : i32
  %bitwise_or = spirv.BitwiseOr %a, %b : i32
  %bitwise_xor = spirv.BitwiseXor %a, %b : i32
  %shift_left_logical = spirv.ShiftLeftLogical %a, %b : i32, i32
  %shift_right_logical = spirv.ShiftRightLogical %a, %b : i32, i32
  %shift_right_arithmetic = spirv.ShiftRightArithmetic %a, %b : i32, i32
  return %bitwise_and, %bitwise_or, %bitwise_xor, %shift_left_logical, %shift_right_logical, %shift_right_arithmetic : i32, i32, i32, i32, i32, i32
}

func.func @bits_of_splats() -> (vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>) {
  %a = spirv.Constant dense<45> : vector<2xi32>
  %b = spirv.Constant dense<7> : vector<2xi32>
  %bitwise_and = spirv.BitwiseAnd %a, %b : vector<2xi32>
  %bitwise_or = spirv.BitwiseOr %a, %b : vector<2xi32>
  %bitwise_xor = spirv.BitwiseXor %a, %b : vector<2xi32>
  %shift_left_logical = spirv.ShiftLeftLogical %a, %b : vector<2xi32>, vector<2xi32>
  %shift_right_logical = spirv.ShiftRightLogical %a, %b : vector<2xi32>, vector<2xi32>
  %shift_right_arithmetic = spirv.ShiftRightArithmetic %a, %b : vector<2xi32>, vector<2xi32>
  return %bitwise_and, %bitwise_or, %bitwise_xor, %shift_left_logical, %shift_right_logical, %shift_right_arithmetic : vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>
}

func.func @bits_of_elements() -> (vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>) {
  %a = spirv.Constant dense<[-50, 13]> : vector<2xi32>
  %b = spirv.Constant dense<[3, 9]> : vector<2xi32>
  %bitwise_and = spirv.BitwiseAnd %a, %b : vector<2xi32>
  %bitwise_or = spirv.BitwiseOr %a, %b : vector<2xi32>
  %bitwise_xor = spirv.BitwiseXor %a, %b : vector<2xi32>
  %shift_left_logical = spirv.ShiftLeftLogical %a, %b : vector<2xi32>, vector<2xi32>
  %shift_right_logical = spirv.ShiftRightLogical %a, %b : vector<2xi32>, vector<2xi32>
  %shift_right_arithmetic = spirv.ShiftRightArithmetic %a, %b : vector<2xi32>, vector<2xi32>
  return %bitwise_and, %bitwise_or, %bitwise_xor, %shift_left_logical, %shift_right_logical, %shift_right_arithmetic : vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>
}

func.func @signed_comparison_of_scalars() -> (i1, i1, i1, i1, i1) {
  %a = spirv.Constant -29 : i32
  %b = spirv.Constant 4 : i32
  %iequal = spirv.IEqual %a, %b : i32
  %sless_than = spirv.SLessThan %a, %b : i32
  %sless_than_equal = spirv.SLessThanEqual %a, %b : i32
  %sgreater_than = spirv.SGreaterThan %a, %b : i32
  %sgreater_than_equal = spirv.SGreaterThanEqual %a, %b : i32
  return %iequal, %sless_than, %sless_than_equal, %sgreater_than, %sgreater_than_equal : i1, i1, i1, i1, i1
}

func.func @signed_comparison_of_splats() -> (vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>) {
  %a = spirv.Constant dense<45> : vector<2xi32>
  %b = spirv.Constant dense<7> : vector<2xi32>
  %iequal = spirv.IEqual %a, %b : vector<2xi32>
  %sless_than = spirv.SLessThan %a, %b : vector<2xi32>
  %sless_than_equal = spirv.SLessThanEqual %a, %b : vector<2xi32>
  %sgreater_than = spirv.SGreaterThan %a, %b : vector<2xi32>
  %sgreater_than_equal = spirv.SGreaterThanEqual %a, %b : vector<2xi32>
  return %iequal, %sless_than, %sless_than_equal, %sgreater_than, %sgreater_than_equal : vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>
}

func.func @signed_comparison_of_elements() -> (vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>) {
  %a = spirv.Constant dense<[-50, 13]> : vector<2xi32>
  %b = spirv.Constant dense<[3, 9]> : vector<2xi32>
  %iequal = spirv.IEqual %a, %b : vector<2xi32>
  %sless_than = spirv.SLessThan %a, %b : vector<2xi32>
  %sless_than_equal = spirv.SLessThanEqual %a, %b : vector<2xi32>
  %sgreater_than = spirv.SGreaterThan %a, %b : vector<2xi32>
  %sgreater_than_equal = spirv.SGreaterThanEqual %a, %b : vector<2xi32>
  return %iequal, %sless_than, %sless_than_equal, %sgreater_than, %sgreater_than_equal : vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>
}

func.func @signed_comparison_of_same_scalar(%x: i32) -> (i1, i1, i1, i1, i1) {
  %iequal = spirv.IEqual %x, %x : i32
  %sless_than = spirv.SLessThan %x, %x : i32
  %sless_than_equal = spirv.SLessThanEqual %x, %x : i32
  %sgreater_than = spirv.SGreaterThan %x, %x : i32
  %sgreater_than_equal = spirv.SGreaterThanEqual %x, %x : i32
  return %iequal, %sless_than, %sless_than_equal, %sgreater_than, %sgreater_than_equal : i1, i1, i1, i1, i1
}

func.func @signed_comparison_of_same_vector(%x: vector<2xi32>) -> (vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>) {
  %iequal = spirv.IEqual %x, %x : vector<2xi32>
  %sless_than = spirv.SLessThan %x, %x : vector<2xi32>
  %sless_than_equal = spirv.SLessThanEqual %x, %x : vector<2xi32>
  %sgreater_than = spirv.SGreaterThan %x, %x : vector<2xi32>
  %sgreater_than_equal = spirv.SGreaterThanEqual %x, %x : vector<2xi32>
  return %iequal, %sless_than, %sless_than_equal, %sgreater_than, %sgreater_than_equal : vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>
}

func.func @unsigned_comparison_of_scalars() -> (i1, i1, i1, i1, i1) {
  %a = spirv.Constant -29 : i32
  %b = spirv.Constant 4 : i32
  %inot_equal = spirv.INotEqual %a, %b : i32
  %uless_than = spirv.ULessThan %a, %b : i32
  %uless_than_equal = spirv.ULessThanEqual %a, %b : i32
  %ugreater_than = spirv.UGreaterThan %a, %b : i32
  %ugreater_than_equal = spirv.UGreaterThanEqual %a, %b : i32
  return %inot_equal, %uless_than, %uless_than_equal, %ugreater_than, %ugreater_than_equal : i1, i1, i1, i1, i1
}

func.func @unsigned_comparison_of_splats() -> (vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>) {
  %a = spirv.Constant dense<45> : vector<2xi32>
  %b = spirv.Constant dense<7> : vector<2xi32>
  %inot_equal = spirv.INotEqual %a, %b : vector<2xi32>
  %uless_than = spirv.ULessThan %a, %b : vector<2xi32>
  %uless_than_equal = spirv.ULessThanEqual %a, %b : vector<2xi32>
  %ugreater_than = spirv.UGreaterThan %a, %b : vector<2xi32>
  %ugreater_than_equal = spirv.UGreaterThanEqual %a, %b : vector<2xi32>
  return %inot_equal, %uless_than, %uless_than_equal, %ugreater_than, %ugreater_than_equal : vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>
}

func.func @unsigned_comparison_of_elements() -> (vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>) {
  %a = spirv.Constant dense<[-50, 13]> : vector<2xi32>
  %b = spirv.Constant dense<[3, 9]> : vector<2xi32>
  %inot_equal = spirv.INotEqual %a, %b : vector<2xi32>
  %uless_than = spirv.ULessThan %a, %b : vector<2xi32>
  %uless_than_equal = spirv.ULessThanEqual %a, %b : vector<2xi32>
  %ugreater_than = spirv.UGreaterThan %a, %b : vector<2xi32>
  %ugreater_than_equal = spirv.UGreaterThanEqual %a, %b : vector<2xi32>
  return %inot_equal, %uless_than, %uless_than_equal, %ugreater_than, %ugreater_than_equal : vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>
}

func.func @unsigned_comparison_of_same_scalar(%x: i32) -> (i1, i1, i1, i1, i1) {
  %inot_equal = spirv.INotEqual %x, %x : i32
  %uless_than = spirv.ULessThan %x, %x : i32
  %uless_than_equal = spirv.ULessThanEqual %x, %x : i32
  %ugreater_than = spirv.UGreaterThan %x, %x : i32
  %ugreater_than_equal = spirv.UGreaterThanEqual %x, %x : i32
  return %inot_equal, %uless_than, %uless_than_equal, %ugreater_than, %ugreater_than_equal : i1, i1, i1, i1, i1
}

func.func @unsigned_comparison_of_same_vector(%x: vector<2xi32>) -> (vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>) {
  %inot_equal = spirv.INotEqual %x, %x : vector<2xi32>
  %uless_than = spirv.ULessThan %x, %x : vector<2xi32>
  %uless_than_equal = spirv.ULessThanEqual %x, %x : vector<2xi32>
  %ugreater_than = spirv.UGreaterThan %x, %x : vector<2xi32>
  %ugreater_than_equal = spirv.UGreaterThanEqual %x, %x : vector<2xi32>
  return %inot_equal, %uless_than, %uless_than_equal, %ugreater_than, %ugreater_than_equal : vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>, vector<2xi1>
}

func.func @modulo_by_negative() -> vector<3xi32> {
  %a = spirv.Constant dense<[7, -7, 6]> : vector<3xi32>
  %b = spirv.Constant dense<-3> : vector<3xi32>
  %smod = spirv.SMod %a, %b : vector<3xi32>
  return %smod : vector<3xi32>
}

func.func @arithmetic_with_zero(%x: i32) -> (i32, i32, i32, i32, i32) {
  %zero = spirv.Constant 0 : i32
  %iadd = spirv.IAdd %x, %zero : i32
  %imul = spirv.IMul %x, %zero : i32
  %bitwise_and = spirv.BitwiseAnd %x, %zero : i32
  %bitwise_or = spirv.BitwiseOr %x, %zero : i32
  %bitwise_xor = spirv.BitwiseXor %x, %zero : i32
  return %iadd, %imul, %bitwise_and, %bitwise_or, %bitwise_xor : i32, i32, i32, i32, i32
}

func.func @shift_by_zero(%x: vector<2xi32>) -> (vector<2xi32>, vector<2xi32>, vector<2xi32>) {
  %zero = spirv.Constant dense<0> : vector<2xi32>
  %shift_left_logical = spirv.ShiftLeftLogical %x, %zero : vector<2xi32>, vector<2xi32>
  %shift_right_logical = spirv.ShiftRightLogical %x, %zero : vector<2xi32>, vector<2xi32>
  %shift_right_arithmetic = spirv.ShiftRightArithmetic %x, %zero : vector<2xi32>, vector<2xi32>
  return %shift_left_logical, %shift_right_logical, %shift_right_arithmetic : vector<2xi32>, vector<2xi32>, vector<2xi32>
}

func.func @arithmetic_with_one(%x: vector<2xi32>) -> (vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>) {
  %one = spirv.Constant dense<1> : vector<2xi32>
  %imul = spirv.IMul %x, %one : vector<2xi32>
  %sdiv = spirv.SDiv %x, %one : vector<2xi32>
  %udiv = spirv.UDiv %x, %one : vector<2xi32>
  %smod = spirv.SMod %x, %one : vector<2xi32>
  %srem = spirv.SRem %x, %one : vector<2xi32>
  %umod = spirv.UMod %x, %one : vector<2xi32>
  return %imul, %sdiv, %udiv, %smod, %srem, %umod : vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>
}

func.func @same_operand_twice(%x: i32) -> (i32, i32, i32, i32) {
  %isub = spirv.ISub %x, %x : i32
  %bitwise_and = spirv.BitwiseAnd %x, %x : i32
  %bitwise_or = spirv.BitwiseOr %x, %x : i32
  %bitwise_xor = spirv.BitwiseXor %x, %x : i32
  return %isub, %bitwise_and, %bitwise_or, %bitwise_xor : i32, i32, i32, i32
}

func.func @masks(%x: i32, %byte: i8) -> (i32, i32, i32) {
  %ones = spirv.Constant -1 : i32
  %low = spirv.Constant 255 : i32
  %bitwise_and = spirv.BitwiseAnd %x, %ones : i32
  %bitwise_or = spirv.BitwiseOr %x, %ones : i32
  %wide = spirv.UConvert %byte : i8 to i32
  %masked = spirv.BitwiseAnd %wide, %low : i32
  return %bitwise_and, %bitwise_or, %masked : i32, i32, i32
}

func.func @unary_of_constants() -> (i32, i32, vector<2xi32>, vector<2xi32>) {
  %a = spirv.Constant 17 : i32
  %v = spirv.Constant dense<[2, -8]> : vector<2xi32>
  %0 = spirv.SNegate %a : i32
  %1 = spirv.Not %a : i32
  %2 = spirv.SNegate %v : vector<2xi32>
  %3 = spirv.Not %v : vector<2xi32>
  return %0, %1, %2, %3 : i32, i32, vector<2xi32>, vector<2xi32>
}

func.func @involutions(%x: i32, %p: i1) -> (i32, i32, i1) {
  %0 = spirv.SNegate %x : i32
  %1 = spirv.SNegate %0 : i32
  %2 = spirv.Not %x : i32
  %3 = spirv.Not %2 : i32
  %4 = spirv.LogicalNot %p : i1
  %5 = spirv.LogicalNot %4 : i1
  return %1, %3, %5 : i32, i32, i1
}

func.func @modulo_of_modulo_scalar(%x: i32) -> i32 {
  %a = spirv.Constant 48 : i32
  %b = spirv.Constant 6 : i32
  %m = spirv.UMod %x, %a : i32
  %r = spirv.UMod %m, %b : i32
  return %r : i32
}

func.func @modulo_of_modulo_vector(%x: vector<2xi32>) -> vector<2xi32> {
  %a = spirv.Constant dense<[20, 27]> : vector<2xi32>
  %b = spirv.Constant dense<[5, 9]> : vector<2xi32>
  %m = spirv.UMod %x, %a : vector<2xi32>
  %r = spirv.UMod %m, %b : vector<2xi32>
  return %r : vector<2xi32>
}

func.func @logic_with_scalars(%p: i1) -> (i1, i1, i1, i1, i1) {
  %true = spirv.Constant true
  %false = spirv.Constant false
  %a = spirv.LogicalAnd %p, %true : i1
  %b = spirv.LogicalAnd %p, %false : i1
  %c = spirv.LogicalOr %p, %true : i1
  %d = spirv.LogicalOr %p, %false : i1
  %e = spirv.LogicalNotEqual %p, %false : i1
  return %a, %b, %c, %d, %e : i1, i1, i1, i1, i1
}

func.func @logic_with_splat(%p: vector<2xi1>) -> (vector<2xi1>, vector<2xi1>, vector<2xi1>) {
  %c = spirv.Constant dense<false> : vector<2xi1>
  %logical_and = spirv.LogicalAnd %p, %c : vector<2xi1>
  %logical_or = spirv.LogicalOr %p, %c : vector<2xi1>
  %logical_not_equal = spirv.LogicalNotEqual %p, %c : vector<2xi1>
  return %logical_and, %logical_or, %logical_not_equal : vector<2xi1>, vector<2xi1>, vector<2xi1>
}

func.func @logic_of_constants() -> (vector<2xi1>, vector<2xi1>, vector<2xi1>) {
  %a = spirv.Constant dense<[true, false]> : vector<2xi1>
  %b = spirv.Constant dense<true> : vector<2xi1>
  %logical_equal = spirv.LogicalEqual %a, %b : vector<2xi1>
  %logical_not_equal = spirv.LogicalNotEqual %a, %b : vector<2xi1>
  %not = spirv.LogicalNot %a : vector<2xi1>
  return %logical_equal, %logical_not_equal, %not : vector<2xi1>, vector<2xi1>, vector<2xi1>
}

func.func @logic_of_same_operand(%p: i1, %v: vector<2xi1>) -> (i1, vector<2xi1>, i1, vector<2xi1>) {
  %eq_p = spirv.LogicalEqual %p, %p : i1
  %eq_v = spirv.LogicalEqual %v, %v : vector<2xi1>
  %ne_p = spirv.LogicalNotEqual %p, %p : i1
  %ne_v = spirv.LogicalNotEqual %v, %v : vector<2xi1>
  return %eq_p, %eq_v, %ne_p, %ne_v : i1, vector<2xi1>, i1, vector<2xi1>
}

func.func @not_of_integer_equality(%x: i32, %y: i32) -> (i1, i1) {
  %0 = spirv.IEqual %x, %y : i32
  %1 = spirv.LogicalNot %0 : i1
  %2 = spirv.INotEqual %x, %y : i32
  %3 = spirv.LogicalNot %2 : i1
  return %1, %3 : i1, i1
}

func.func @not_of_logical_equality(%x: i1, %y: i1) -> (i1, i1) {
  %0 = spirv.LogicalEqual %x, %y : i1
  %1 = spirv.LogicalNot %0 : i1
  %2 = spirv.LogicalNotEqual %x, %y : i1
  %3 = spirv.LogicalNot %2 : i1
  return %1, %3 : i1, i1
}

func.func @select_of_known_choice(%p: i1, %x: f32, %y: f32) -> (f32, f32, f32) {
  %true = spirv.Constant true
  %false = spirv.Constant false
  %same = spirv.Select %p, %x, %x : i1, f32
  %first = spirv.Select %true, %x, %y : i1, f32
  %second = spirv.Select %false, %x, %y : i1, f32
  return %same, %first, %second : f32, f32, f32
}

func.func @select_of_elements() -> vector<2xi32> {
  %p = spirv.Constant dense<[false, true]> : vector<2xi1>
  %a = spirv.Constant dense<[1, 2]> : vector<2xi32>
  %b = spirv.Constant dense<8> : vector<2xi32>
  %r = spirv.Select %p, %a, %b : vector<2xi1>, vector<2xi32>
  return %r : vector<2xi32>
}

func.func @bitcast_chains(%x: i64) -> (i64, vector<2xi32>) {
  %float = spirv.Bitcast %x : i64 to f64
  %back = spirv.Bitcast %float : f64 to i64
  %on = spirv.Bitcast %float : f64 to vector<2xi32>
  return %back, %on : i64, vector<2xi32>
}

func.func @extended_of_scalars() -> (!spirv.struct<(i32, i32)>, !spirv.struct<(i32, i32)>, !spirv.struct<(i32, i32)>) {
  %a = spirv.Constant -5 : i32
  %b = spirv.Constant 77 : i32
  %iadd_carry = spirv.IAddCarry %a, %b : !spirv.struct<(i32, i32)>
  %smul_extended = spirv.SMulExtended %a, %b : !spirv.struct<(i32, i32)>
  %umul_extended = spirv.UMulExtended %a, %b : !spirv.struct<(i32, i32)>
  return %iadd_carry, %smul_extended, %umul_extended : !spirv.struct<(i32, i32)>, !spirv.struct<(i32, i32)>, !spirv.struct<(i32, i32)>
}

func.func @extended_identities_of_scalars(%x: i32) -> (!spirv.struct<(i32, i32)>, !spirv.struct<(i32, i32)>, !spirv.struct<(i32, i32)>) {
  %zero = spirv.Constant 0 : i32
  %one = spirv.Constant 1 : i32
  %smul_extended = spirv.SMulExtended %x, %zero : !spirv.struct<(i32, i32)>
  %umul_extended = spirv.UMulExtended %x, %zero : !spirv.struct<(i32, i32)>
  %by_one = spirv.UMulExtended %x, %one : !spirv.struct<(i32, i32)>
  return %smul_extended, %umul_extended, %by_one : !spirv.struct<(i32, i32)>, !spirv.struct<(i32, i32)>, !spirv.struct<(i32, i32)>
}

func.func @extended_of_vectors() -> (!spirv.struct<(vector<2xi32>, vector<2xi32>)>, !spirv.struct<(vector<2xi32>, vector<2xi32>)>, !spirv.struct<(vector<2xi32>, vector<2xi32>)>) {
  %a = spirv.Constant dense<[-1, 6]> : vector<2xi32>
  %b = spirv.Constant dense<[2, 70000]> : vector<2xi32>
  %iadd_carry = spirv.IAddCarry %a, %b : !spirv.struct<(vector<2xi32>, vector<2xi32>)>
  %smul_extended = spirv.SMulExtended %a, %b : !spirv.struct<(vector<2xi32>, vector<2xi32>)>
  %umul_extended = spirv.UMulExtended %a, %b : !spirv.struct<(vector<2xi32>, vector<2xi32>)>
  return %iadd_carry, %smul_extended, %umul_extended : !spirv.struct<(vector<2xi32>, vector<2xi32>)>, !spirv.struct<(vector<2xi32>, vector<2xi32>)>, !spirv.struct<(vector<2xi32>, vector<2xi32>)>
}

func.func @extended_identities_of_vectors(%x: vector<2xi32>) -> (!spirv.struct<(vector<2xi32>, vector<2xi32>)>, !spirv.struct<(vector<2xi32>, vector<2xi32>)>, !spirv.struct<(vector<2xi32>, vector<2xi32>)>) {
  %zero = spirv.Constant dense<0> : vector<2xi32>
  %one = spirv.Constant dense<1> : vector<2xi32>
  %smul_extended = spirv.SMulExtended %x, %zero : !spirv.struct<(vector<2xi32>, vector<2xi32>)>
  %umul_extended = spirv.UMulExtended %x, %zero : !spirv.struct<(vector<2xi32>, vector<2xi32>)>
  %by_one = spirv.UMulExtended %x, %one : !spirv.struct<(vector<2xi32>, vector<2xi32>)>
  return %smul_extended, %umul_extended, %by_one : !spirv.struct<(vector<2xi32>, vector<2xi32>)>, !spirv.struct<(vector<2xi32>, vector<2xi32>)>, !spirv.struct<(vector<2xi32>, vector<2xi32>)>
}

func.func @extract_of_constants() -> (i32, vector<2xi32>, i32) {
  %v = spirv.Constant dense<[3, 4]> : vector<2xi32>
  %rows = spirv.Constant [dense<[1, 2]> : vector<2xi32>, dense<5> : vector<2xi32>] : !spirv.array<2 x vector<2xi32>>
  %a = spirv.CompositeExtract %v[1 : i32] : vector<2xi32>
  %row = spirv.CompositeExtract %rows[1 : i32] : !spirv.array<2 x vector<2xi32>>
  %b = spirv.CompositeExtract %rows[0 : i32, 1 : i32] : !spirv.array<2 x vector<2xi32>>
  return %a, %row, %b : i32, vector<2xi32>, i32
}

func.func @extract_of_construct_and_insert(%x: i32, %y: i32, %z: i32) -> (i32, i32) {
  %v = spirv.CompositeConstruct %x, %y : (i32, i32) -> vector<2xi32>
  %w = spirv.CompositeInsert %z, %v[1 : i32] : i32 into vector<2xi32>
  %a = spirv.CompositeExtract %w[0 : i32] : vector<2xi32>
  %b = spirv.CompositeExtract %w[1 : i32] : vector<2xi32>
  return %a, %b : i32, i32
}

func.func @chained_access(%p: !spirv.ptr<!spirv.array<3 x !spirv.array<5 x f32>>, Function>, %i: i32) -> f32 {
  %c = spirv.Constant 2 : i32
  %row = spirv.AccessChain %p[%i] : !spirv.ptr<!spirv.array<3 x !spirv.array<5 x f32>>, Function>, i32 -> !spirv.ptr<!spirv.array<5 x f32>, Function>
  %cell = spirv.AccessChain %row[%c] : !spirv.ptr<!spirv.array<5 x f32>, Function>, i32 -> !spirv.ptr<f32, Function>
  %r = spirv.Load "Function" %cell : f32
  return %r : f32
}

func.func @selection_of_stores(%c: i1, %p: !spirv.ptr<f32, Function>, %x: f32, %y: f32) {
  spirv.mlir.selection {
    spirv.BranchConditional %c, ^yes, ^no
  ^yes:
    spirv.Store "Function" %p, %x : f32
    spirv.Branch ^done
  ^no:
    spirv.Store "Function" %p, %y : f32
    spirv.Branch ^done
  ^done:
    spirv.mlir.merge
  }
  return
}
