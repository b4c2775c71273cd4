// The pads are undefined, but need not be reached. Their sum wraps around to the least index, which
// stands for an operand that the merged pad does not have.
// Symptom: a crash.
func.func @overflow(%taken: i1, %t: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %v = arith.constant 7 : i32
  %r = scf.if %taken -> tensor<?xi32> {
    %inner = tensor.pad %t low[9223372036854775807] high[0] {
    ^bb0(%i: index):
      tensor.yield %v : i32
    } : tensor<?xi32> to tensor<?xi32>
    %outer = tensor.pad %inner low[1] high[0] {
    ^bb0(%i: index):
      tensor.yield %v : i32
    } : tensor<?xi32> to tensor<?xi32>
    scf.yield %outer : tensor<?xi32>
  } else {
    scf.yield %t : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}

func.func @inner_poison(%taken: i1, %t: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %v = arith.constant 7 : i32
  %r = scf.if %taken -> tensor<?xi32> {
    %unset = ub.poison : index
    %inner = tensor.pad %t low[%unset] high[0] {
    ^bb0(%i: index):
      tensor.yield %v : i32
    } : tensor<?xi32> to tensor<?xi32>
    %outer = tensor.pad %inner low[1] high[0] {
    ^bb0(%i: index):
      tensor.yield %v : i32
    } : tensor<?xi32> to tensor<?xi32>
    scf.yield %outer : tensor<?xi32>
  } else {
    scf.yield %t : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}

func.func @folds_to_poison(%taken: i1, %t: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %v = arith.constant 7 : i32
  %r = scf.if %taken -> tensor<?xi32> {
    %zero = arith.constant 0 : index
    %five = arith.constant 5 : index
    %unset = affine.apply affine_map<()[a, b] -> (a floordiv b)>()[%five, %zero]
    %inner = tensor.pad %t low[%unset] high[0] {
    ^bb0(%i: index):
      tensor.yield %v : i32
    } : tensor<?xi32> to tensor<?xi32>
    %outer = tensor.pad %inner low[1] high[0] {
    ^bb0(%i: index):
      tensor.yield %v : i32
    } : tensor<?xi32> to tensor<?xi32>
    scf.yield %outer : tensor<?xi32>
  } else {
    scf.yield %t : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}

func.func @terms_cancel(%taken: i1, %t: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %v = arith.constant 7 : i32
  %r = scf.if %taken -> tensor<?xi32> {
    %rest = affine.apply affine_map<()[n] -> (9223372036854775807 - n)>()[%n]
    %more = affine.apply affine_map<()[n] -> (n + 1)>()[%n]
    %inner = tensor.pad %t low[%rest] high[0] {
    ^bb0(%i: index):
      tensor.yield %v : i32
    } : tensor<?xi32> to tensor<?xi32>
    %outer = tensor.pad %inner low[%more] high[0] {
    ^bb0(%i: index):
      tensor.yield %v : i32
    } : tensor<?xi32> to tensor<?xi32>
    scf.yield %outer : tensor<?xi32>
  } else {
    scf.yield %t : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
