// In 32 bits the case is -1, so the result is 1. Upstream takes the default.
// Symptom: a wrong result.
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} {
  func.func @f() -> i32 {
    %chosen = arith.constant -1 : index
    %r = scf.index_switch %chosen -> i32
    case 4294967295 {
      %one = arith.constant 1 : i32
      scf.yield %one : i32
    }
    default {
      %two = arith.constant 2 : i32
      scf.yield %two : i32
    }
    return %r : i32
  }
}
