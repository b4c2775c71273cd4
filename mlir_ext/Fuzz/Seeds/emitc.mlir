// Constants of the emitc dialect, and the ops that take them.

func.func @constants() -> (i32, i32, f32, !emitc.size_t, i32) {
  %i = "emitc.constant"() <{value = 7 : i32}> : () -> i32
  %again = "emitc.constant"() <{value = 7 : i32}> : () -> i32
  %f = "emitc.constant"() <{value = 0.5 : f32}> : () -> f32
  %size = "emitc.constant"() <{value = 3 : index}> : () -> !emitc.size_t
  %opaque = "emitc.constant"() <{value = #emitc.opaque<"LIMIT">}> : () -> i32
  return %i, %again, %f, %size, %opaque : i32, i32, f32, !emitc.size_t, i32
}

func.func @constants_into_arith(%x: i32) -> (i32, i32) {
  %a = "emitc.constant"() <{value = 6 : i32}> : () -> i32
  %b = "emitc.constant"() <{value = 0 : i32}> : () -> i32
  %sum = arith.addi %x, %b : i32
  %product = arith.muli %a, %a : i32
  return %sum, %product : i32, i32
}

func.func @loop_over_array(%a: !emitc.array<8xf32>, %x: f32) {
  %lb = "emitc.constant"() <{value = 0 : index}> : () -> index
  %ub = "emitc.constant"() <{value = 8 : index}> : () -> index
  %step = "emitc.constant"() <{value = 2 : index}> : () -> index
  emitc.for %i = %lb to %ub step %step {
    %slot = emitc.subscript %a[%i] : (!emitc.array<8xf32>, index) -> !emitc.lvalue<f32>
    emitc.assign %x : f32 to %slot : !emitc.lvalue<f32>
  }
  return
}

func.func @branch_on_constant(%x: i32) -> i32 {
  %true = "emitc.constant"() <{value = true}> : () -> i1
  %v = "emitc.variable"() <{value = 0 : i32}> : () -> !emitc.lvalue<i32>
  emitc.if %true {
    emitc.assign %x : i32 to %v : !emitc.lvalue<i32>
  } else {
    emitc.call_opaque "report"(%x) : (i32) -> ()
  }
  %r = emitc.load %v : !emitc.lvalue<i32>
  return %r : i32
}

func.func @switch_on_constant(%x: i32) {
  %c = "emitc.constant"() <{value = 4 : i32}> : () -> i32
  emitc.switch %c : i32
  case 4 {
    emitc.call_opaque "four"(%x) : (i32) -> ()
    emitc.yield
  }
  default {
    emitc.call_opaque "other"() : () -> ()
  }
  return
}

func.func @expression_of_call() -> i32 {
  %r = "emitc.expression"() ({
    %a = emitc.call_opaque "next"() : () -> i32
    %negated = emitc.unary_minus %a : (i32) -> i32
    emitc.yield %negated : i32
  }) : () -> i32
  return %r : i32
}

func.func @arithmetic_and_casts(%x: i32, %y: i32) -> f32 {
  %unused = emitc.mul %x, %y : (i32, i32) -> i32
  %less = emitc.cmp lt, %x, %y : (i32, i32) -> i1
  %least = emitc.conditional %less, %x, %y : i32
  %r = emitc.cast %least : i32 to f32
  return %r : f32
}
