// The pad is undefined, but need not be reached. Upstream drops the operand, and keeps its dynamic
// entry.
// Symptom: a crash.
func.func @f(%taken: i1, %t: tensor<?xi32>, %v: i32) -> tensor<?xi32> {
  %r = scf.if %taken -> tensor<?xi32> {
    %least = arith.constant -9223372036854775808 : index
    %unset = ub.poison : index
    %padded = tensor.pad %t low[%least] high[%unset] {
    ^bb0(%i: index):
      tensor.yield %v : i32
    } : tensor<?xi32> to tensor<?xi32>
    scf.yield %padded : tensor<?xi32>
  } else {
    scf.yield %t : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}

// With no other operand to read in its place, upstream then crashes.
func.func @sole_operand(%taken: i1, %t: tensor<?x4xi32>, %u: tensor<?x?xi32>, %v: i32) -> tensor<?x?xi32> {
  %r = scf.if %taken -> tensor<?x?xi32> {
    %one = arith.constant 1 : index
    %least = arith.constant -9223372036854775808 : index
    %padded = tensor.pad %t low[%least, %one] high[0, %one] {
    ^bb0(%i: index, %j: index):
      tensor.yield %v : i32
    } : tensor<?x4xi32> to tensor<?x?xi32>
    scf.yield %padded : tensor<?x?xi32>
  } else {
    scf.yield %u : tensor<?x?xi32>
  }
  return %r : tensor<?x?xi32>
}
