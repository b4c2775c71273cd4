// Left as it is.
// RUN: mlir-ext-opt %s --ext-range-canonicalize | same-behavior %s -

func.func @pad(%t: tensor<4xindex>, %n: index) -> tensor<6xindex> {
  %p = tensor.pad %t low[1] high[1] {
  ^bb0(%j: index):
    %m = arith.minsi %j, %n : index
    tensor.yield %m : index
  } : tensor<4xindex> to tensor<6xindex>
  return %p : tensor<6xindex>
}
