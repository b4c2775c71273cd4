// RUN: mlir-ext-opt %s --transform-interpreter --split-input-file --verify-diagnostics | FileCheck %s

// The handle to the tile outlives the clean-up, after which it vectorizes without a mask.
// CHECK-LABEL: @divisible
// CHECK-NOT: mask
// CHECK: arith.addf {{.*}} : vector<4xf32>
func.func @divisible(%a: tensor<40xf32>) -> tensor<40xf32> {
  %r = linalg.add ins(%a, %a : tensor<40xf32>, tensor<40xf32>) outs(%a : tensor<40xf32>) -> tensor<40xf32>
  return %r : tensor<40xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %add = transform.structured.match ops{["linalg.add"]} in %f : (!op) -> !op
    %block, %outer = transform.structured.tile_using_for %add tile_sizes [16] : (!op) -> (!op, !op)
    %tile, %inner = transform.structured.tile_using_for %block tile_sizes [4] : (!op) -> (!op, !op)
    transform.ext.simplify_loops %f : !op
    transform.structured.vectorize %tile : !op
    transform.yield
  }
}

// -----

// The same with the patterns alone.
// CHECK-LABEL: @patterns
// CHECK-NOT: mask
// CHECK: arith.addf {{.*}} : vector<4xf32>
func.func @patterns(%a: tensor<40xf32>) -> tensor<40xf32> {
  %r = linalg.add ins(%a, %a : tensor<40xf32>, tensor<40xf32>) outs(%a : tensor<40xf32>) -> tensor<40xf32>
  return %r : tensor<40xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %add = transform.structured.match ops{["linalg.add"]} in %f : (!op) -> !op
    %block, %outer = transform.structured.tile_using_for %add tile_sizes [16] : (!op) -> (!op, !op)
    %tile, %inner = transform.structured.tile_using_for %block tile_sizes [4] : (!op) -> (!op, !op)
    transform.apply_patterns to %f {
      transform.apply_patterns.ext.range_canonicalization
      transform.apply_patterns.canonicalization
    } : !op
    transform.structured.vectorize %tile : !op
    transform.yield
  }
}

// -----

// After a split, handles name the main part.
// CHECK-LABEL: @odd
// CHECK: scf.for
// CHECK: arith.addf {{.*}} : vector<4xf32>
// CHECK: } {main}
// CHECK: scf.for
// CHECK: linalg.add
func.func @odd(%a: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.add ins(%a, %a : tensor<?xf32>, tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %add = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_for %add tile_sizes [4] : (!op) -> (!op, !op)
    transform.ext.split_loops %loop {max_growth = 200} : !op
    transform.structured.vectorize %tile : !op
    transform.annotate %loop "main" : !op
    transform.yield
  }
}

// -----

// expected-note @+1 {{the target}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @+1 {{not this script}}
    transform.ext.simplify_loops %root : !transform.any_op
    transform.yield
  }
}

// -----

// A value handle follows its op through the casts that a static shape brings, and an inlined loop leaves an empty handle.
// CHECK-LABEL: @inlined
// CHECK: linalg.exp {main} {{.*}} -> tensor<4x32xf32>
func.func @inlined(%a: tensor<?x37xf32>, %b: tensor<?x37xf32>) -> tensor<?x37xf32> {
  %r = linalg.exp ins(%a : tensor<?x37xf32>) outs(%b : tensor<?x37xf32>) -> tensor<?x37xf32>
  return %r : tensor<?x37xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %exp = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %tile, %rows, %columns = transform.structured.tile_using_for %exp tile_sizes [4, 32] : (!op) -> (!op, !op, !op)
    %value = transform.get_result %tile[0] : (!op) -> !transform.any_value
    transform.ext.split_loops %rows : !op
    %producer = transform.get_defining_op %value : (!transform.any_value) -> !op
    transform.annotate %producer "main" : !op
    %count = transform.num_associations %columns : (!op) -> !transform.param<i64>
    // expected-remark @+1 {{0}}
    transform.debug.emit_param_as_remark %count : !transform.param<i64>
    transform.yield
  }
}
