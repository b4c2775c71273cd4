// The pads are undefined, but need not be reached. The merged pad has a dynamic entry without an
// operand, or a number that upstream reads from poison.
// Symptom: a crash.
func.func @inner_least(%taken: i1, %t: tensor<9x9xi32>, %u: tensor<3x5xi32>, %m: index, %n: index) -> tensor<3x5xi32> {
  %v = arith.constant 7 : i32
  %r = scf.if %taken -> tensor<3x5xi32> {
    %bad = arith.constant -9223372036854775808 : index
    %rows = tensor.extract_slice %t[1, 0] [%m, 9] [1, 1] : tensor<9x9xi32> to tensor<?x9xi32>
    %inner = tensor.pad %rows low[0, 0] high[%bad, 0] {
    ^bb0(%i: index, %j: index):
      tensor.yield %v : i32
    } : tensor<?x9xi32> to tensor<3x9xi32>
    %columns = tensor.extract_slice %inner[0, 2] [3, %n] [1, 1] : tensor<3x9xi32> to tensor<3x?xi32>
    %outer = tensor.pad %columns low[0, 0] high[0, %n] {
    ^bb0(%i: index, %j: index):
      tensor.yield %v : i32
    } : tensor<3x?xi32> to tensor<3x5xi32>
    scf.yield %outer : tensor<3x5xi32>
  } else {
    scf.yield %u : tensor<3x5xi32>
  }
  return %r : tensor<3x5xi32>
}

func.func @outer_least(%taken: i1, %t: tensor<9x9xi32>, %u: tensor<3x5xi32>, %m: index, %n: index) -> tensor<3x5xi32> {
  %v = arith.constant 7 : i32
  %r = scf.if %taken -> tensor<3x5xi32> {
    %bad = arith.constant -9223372036854775808 : index
    %rows = tensor.extract_slice %t[1, 0] [%m, 9] [1, 1] : tensor<9x9xi32> to tensor<?x9xi32>
    %inner = tensor.pad %rows low[0, 0] high[%m, 0] {
    ^bb0(%i: index, %j: index):
      tensor.yield %v : i32
    } : tensor<?x9xi32> to tensor<3x9xi32>
    %columns = tensor.extract_slice %inner[0, 2] [3, %n] [1, 1] : tensor<3x9xi32> to tensor<3x?xi32>
    %outer = tensor.pad %columns low[0, 0] high[0, %bad] {
    ^bb0(%i: index, %j: index):
      tensor.yield %v : i32
    } : tensor<3x?xi32> to tensor<3x5xi32>
    scf.yield %outer : tensor<3x5xi32>
  } else {
    scf.yield %u : tensor<3x5xi32>
  }
  return %r : tensor<3x5xi32>
}

func.func @inner_poison(%taken: i1, %t: tensor<9x9xi32>, %u: tensor<3x5xi32>, %m: index, %n: index) -> tensor<3x5xi32> {
  %v = arith.constant 7 : i32
  %r = scf.if %taken -> tensor<3x5xi32> {
    %bad = ub.poison : index
    %rows = tensor.extract_slice %t[1, 0] [%m, 9] [1, 1] : tensor<9x9xi32> to tensor<?x9xi32>
    %inner = tensor.pad %rows low[0, 0] high[%bad, 0] {
    ^bb0(%i: index, %j: index):
      tensor.yield %v : i32
    } : tensor<?x9xi32> to tensor<3x9xi32>
    %columns = tensor.extract_slice %inner[0, 2] [3, %n] [1, 1] : tensor<3x9xi32> to tensor<3x?xi32>
    %outer = tensor.pad %columns low[0, 0] high[0, %n] {
    ^bb0(%i: index, %j: index):
      tensor.yield %v : i32
    } : tensor<3x?xi32> to tensor<3x5xi32>
    scf.yield %outer : tensor<3x5xi32>
  } else {
    scf.yield %u : tensor<3x5xi32>
  }
  return %r : tensor<3x5xi32>
}

func.func @outer_poison(%taken: i1, %t: tensor<9x9xi32>, %u: tensor<3x5xi32>, %m: index, %n: index) -> tensor<3x5xi32> {
  %v = arith.constant 7 : i32
  %r = scf.if %taken -> tensor<3x5xi32> {
    %bad = ub.poison : index
    %rows = tensor.extract_slice %t[1, 0] [%m, 9] [1, 1] : tensor<9x9xi32> to tensor<?x9xi32>
    %inner = tensor.pad %rows low[0, 0] high[%m, 0] {
    ^bb0(%i: index, %j: index):
      tensor.yield %v : i32
    } : tensor<?x9xi32> to tensor<3x9xi32>
    %columns = tensor.extract_slice %inner[0, 2] [3, %n] [1, 1] : tensor<3x9xi32> to tensor<3x?xi32>
    %outer = tensor.pad %columns low[0, 0] high[0, %bad] {
    ^bb0(%i: index, %j: index):
      tensor.yield %v : i32
    } : tensor<3x?xi32> to tensor<3x5xi32>
    scf.yield %outer : tensor<3x5xi32>
  } else {
    scf.yield %u : tensor<3x5xi32>
  }
  return %r : tensor<3x5xi32>
}
