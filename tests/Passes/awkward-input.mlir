// Valid input on which upstream's utilities crash or do not end.
// RUN: mlir-ext-opt %s --allow-unregistered-dialect --ext-simplify-loops | mlir-opt --allow-unregistered-dialect | FileCheck %s
// RUN: mlir-ext-opt %s --allow-unregistered-dialect --ext-range-canonicalize --ext-affine-simplify-structures \
// RUN:   --ext-affine-data-copy-generate | mlir-opt --allow-unregistered-dialect | FileCheck %s

// CHECK: %[[SELF:.*]] = affine.min {{.*}}%[[SELF]]
%self = affine.min affine_map<()[x] -> (x, 4)>()[%self]
"t.use"(%self) : (index) -> ()

// CHECK-LABEL: @index_beside_a_scalar
// CHECK: arith.minsi
func.func @index_beside_a_scalar(%limit: index, %out: memref<?xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%limit : index) outs(%out : memref<?xindex>) {
  ^body(%in: index, %old: index):
    %i = linalg.index 0 : index
    %least = arith.minsi %i, %in : index
    linalg.yield %least : index
  }
  return
}

// CHECK-LABEL: @dimension_out_of_range
func.func @dimension_out_of_range(%t: tensor<?xi8>, %n: index) -> index {
  %far = arith.constant 50000000000 : index
  %size = tensor.dim %t, %far : tensor<?xi8>
  %least = arith.minsi %size, %n : index
  return %least : index
}

// CHECK-LABEL: @views_of_each_other
func.func @views_of_each_other(%v: i8) {
  return
^unreachable:
  %a = memref.cast %b : memref<?xi8> to memref<4xi8>
  %b = memref.cast %a : memref<4xi8> to memref<?xi8>
  affine.for %i = 0 to 4 {
    affine.store %v, %a[%i] : memref<4xi8>
  }
  return
}

// CHECK-LABEL: @symbol_only_inside_the_launch
func.func @symbol_only_inside_the_launch(%n: index) {
  affine.for %i = 1 to 4 {
    %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
    gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%g, %h, %j) in (%l = %n, %p = %n, %q = %n) {
      %part = affine.apply affine_map<()[n, d] -> (n floordiv d)>()[%n, %next]
      "t.use"(%part) : (index) -> ()
      gpu.terminator
    }
  }
  return
}
