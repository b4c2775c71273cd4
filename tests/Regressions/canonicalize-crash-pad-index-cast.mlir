// Left as it is.
// RUN: mlir-ext-opt %s --ext-canonicalize | same-behavior %s -

func.func @padcast(%t: tensor<4xindex>) -> tensor<6xindex> {
  %p = tensor.pad %t low[1] high[1] {
  ^bb0(%j: index):
    %a = arith.index_cast %j : index to i32
    %m = arith.index_cast %a : i32 to index
    tensor.yield %m : index
  } : tensor<4xindex> to tensor<6xindex>
  return %p : tensor<6xindex>
}
