// Faults that a dry run, or the condition of a row, could overlook.
// RUN: mlir-ext-opt %s --split-input-file --ext-canonicalize=test-convergence | FileCheck %s

// CHECK-LABEL: @cast_of_empty
// CHECK-NOT: tensor<4xf32>
// CHECK: return
func.func @cast_of_empty(%n: index) -> tensor<4xf32, "e"> {
  %empty = tensor.empty(%n) : tensor<?xf32, "e">
  %r = tensor.cast %empty : tensor<?xf32, "e"> to tensor<4xf32, "e">
  return %r : tensor<4xf32, "e">
}

// The cast that would put the encoding back is like one that is there already.
// CHECK-LABEL: @pad_of_cast
// CHECK-NOT: tensor<7xf32>
// CHECK: return
func.func @pad_of_cast(%t: tensor<4xf32>, %x: f32) -> tensor<?xf32, "e"> {
  %two = arith.constant 2 : index
  %tagged = tensor.cast %t : tensor<4xf32> to tensor<4xf32, "e">
  %r = tensor.pad %tagged low[%two] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32, "e"> to tensor<?xf32, "e">
  return %r : tensor<?xf32, "e">
}

// Only a tensor in between would lack the encoding, so that no cast shows it.
// CHECK-LABEL: @transpose_of_broadcast
// CHECK-NOT: tensor<5x2xf32>
// CHECK: return
func.func @transpose_of_broadcast(%t: tensor<2x5xf32, "e">, %u: tensor<3x2x5xf32, "e">, %v: tensor<5x2x3xf32, "e">) -> tensor<5x2x3xf32, "e"> {
  %wide = linalg.broadcast ins(%t : tensor<2x5xf32, "e">) outs(%u : tensor<3x2x5xf32, "e">) dimensions = [0]
  %r = linalg.transpose ins(%wide : tensor<3x2x5xf32, "e">) outs(%v : tensor<5x2x3xf32, "e">) permutation = [2, 1, 0]
  return %r : tensor<5x2x3xf32, "e">
}

// A rewrite of plain tensors beside an encoded one goes ahead.
// CHECK-LABEL: @plain_operands_become_static
// CHECK: linalg.matmul {{.*}} outs(%{{.*}} : tensor<4x2xf32>)
func.func @plain_operands_become_static(%a: tensor<4x8xf32, "e">, %b: tensor<8x2xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<4x8xf32, "e">, tensor<8x2xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

!one = tensor<1xf32>

// The inner op has more operands than a dry run usually copies, and only its dynamic size hides that the sizes do not add up.
// CHECK-LABEL: @concat_of_wide_concat
// CHECK-COUNT-2: tosa.concat
func.func @concat_of_wide_concat(%x: tensor<1xf32>) -> tensor<4xf32> {
  %inner = tosa.concat %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x {axis = 0 : i32}
      : (!one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one, !one) -> tensor<?xf32>
  %r = tosa.concat %x, %inner {axis = 0 : i32} : (tensor<1xf32>, tensor<?xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// For vscale = 2 the product is negative.
// CHECK-LABEL: @narrow_product_with_vscale
// CHECK: vector.create_mask
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} {
  func.func @narrow_product_with_vscale() -> vector<[4]xi1> {
    %big = arith.constant 1073741824 : index
    %scale = vector.vscale
    %n = arith.muli %scale, %big : index
    %r = vector.create_mask %n : vector<[4]xi1>
    return %r : vector<[4]xi1>
  }
}
