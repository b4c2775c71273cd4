// The pads are undefined, but need not be reached. Upstream computes a size with the least index in
// its map, which does not parse.
// Symptom: a crash or invalid IR.
func.func @size_overflows(%taken: i1, %t: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %v = arith.constant 7 : i32
  %r = scf.if %taken -> tensor<?xi32> {
    %filled = linalg.fill ins(%v : i32) outs(%t : tensor<?xi32>) -> tensor<?xi32>
    %outer = tensor.pad %filled low[9223372036854775807] high[1] {
    ^bb0(%i: index):
      tensor.yield %v : i32
    } : tensor<?xi32> to tensor<?xi32>
    scf.yield %outer : tensor<?xi32>
  } else {
    scf.yield %t : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}

func.func @offset_overflows(%taken: i1, %t: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %v = arith.constant 7 : i32
  %r = scf.if %taken -> tensor<?xi32> {
    %filled = linalg.fill ins(%v : i32) outs(%t : tensor<?xi32>) -> tensor<?xi32>
    %inner = tensor.pad %t low[1] high[0] {
    ^bb0(%i: index):
      tensor.yield %v : i32
    } : tensor<?xi32> to tensor<?xi32>
    %outer = tensor.insert_slice %inner into %filled[9223372036854775807] [%n] [1] : tensor<?xi32> into tensor<?xi32>
    scf.yield %outer : tensor<?xi32>
  } else {
    scf.yield %t : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}

func.func @offset_is_poison(%taken: i1, %t: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %v = arith.constant 7 : i32
  %r = scf.if %taken -> tensor<?xi32> {
    %unset = ub.poison : index
    %filled = linalg.fill ins(%v : i32) outs(%t : tensor<?xi32>) -> tensor<?xi32>
    %inner = tensor.pad %t low[%unset] high[0] {
    ^bb0(%i: index):
      tensor.yield %v : i32
    } : tensor<?xi32> to tensor<?xi32>
    %outer = tensor.insert_slice %inner into %filled[1] [%n] [1] : tensor<?xi32> into tensor<?xi32>
    scf.yield %outer : tensor<?xi32>
  } else {
    scf.yield %t : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}

func.func @offset_folds_to_poison(%taken: i1, %t: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %v = arith.constant 7 : i32
  %r = scf.if %taken -> tensor<?xi32> {
    %zero = arith.constant 0 : index
    %five = arith.constant 5 : index
    %unset = affine.apply affine_map<()[a, b] -> (a floordiv b)>()[%five, %zero]
    %filled = linalg.fill ins(%v : i32) outs(%t : tensor<?xi32>) -> tensor<?xi32>
    %inner = tensor.pad %t low[1] high[0] {
    ^bb0(%i: index):
      tensor.yield %v : i32
    } : tensor<?xi32> to tensor<?xi32>
    %outer = tensor.insert_slice %inner into %filled[%unset] [%n] [1] : tensor<?xi32> into tensor<?xi32>
    scf.yield %outer : tensor<?xi32>
  } else {
    scf.yield %t : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
