// RUN: mlir-opt %s --load-dialect-plugin=%S/../../mlir_ext/tools/libMlirExtPlugin.so --transform-interpreter | FileCheck %s

// CHECK-LABEL: @f
// CHECK: affine.for %{{.*}} = 0 to 2 {
// CHECK-NEXT: call @see(%c4)
// CHECK: call @see(%c2)
func.func private @see(index)
func.func @f() {
  affine.for %i = 0 to 10 step 4 {
    %size = affine.min affine_map<(i) -> (4, 10 - i)>(%i)
    func.call @see(%size) : (index) -> ()
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f { transform.apply_patterns.ext.range_canonicalization } : !transform.any_op
    transform.ext.split_loops %f : !transform.any_op
    transform.ext.simplify_loops %f : !transform.any_op
    transform.yield
  }
}
