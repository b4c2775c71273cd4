// RUN: mlir-ext-opt %s --transform-interpreter | FileCheck %s

// CHECK: ins({{.*}} : tensor<1x4x4xf32>, tensor<1x4x8xf32>)
// CHECK-NOT: linalg.conv_1d_nwc_wcf {{.*}}?
func.func @convolve(%input: tensor<?x?x?xf32>, %filter: tensor<?x?x?xf32>, %output: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %result = linalg.conv_1d_nwc_wcf ins(%input, %filter : tensor<?x?x?xf32>, tensor<?x?x?xf32>)
      outs(%output : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %result : tensor<?x?x?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %whole = transform.structured.match ops{["linalg.conv_1d_nwc_wcf"]} in %function : (!transform.any_op) -> !transform.any_op
    %tile, %loops:5 = transform.structured.tile_using_for %whole tile_sizes [1, 4, 8, 1, 4]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.ext.simplify_loops %function : !transform.any_op
    transform.ext.split_loops %function : !transform.any_op
    %pieces = transform.structured.match ops{["linalg.conv_1d_nwc_wcf"]} in %function : (!transform.any_op) -> !transform.any_op
    %padded:3 = transform.structured.pad %pieces {padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32],
        padding_dimensions = [0, 1, 2, 3, 4], copy_back_op = "none"}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
