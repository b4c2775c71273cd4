// RUN: mlir-ext-opt %s --ext-canonicalize | FileCheck %s

// The product of two of these sizes would be no valid basis for the split.
// CHECK: by (5, -1, 3, 5)
// CHECK: by (5, 3458764513820540928, 4, 5)
func.func @negative(%n: index, %a: index, %b: index) -> (index, index) {
  %digits:3 = affine.delinearize_index %n into (3, 4) : index, index, index
  %r = affine.linearize_index disjoint [%a, %digits#0, %digits#1, %b] by (5, -1, 3, 5) : index
  return %r, %digits#2 : index, index
}

func.func @overflow(%n: index, %a: index, %b: index) -> (index, index) {
  %digits:3 = affine.delinearize_index %n into (4, 4) : index, index, index
  %r = affine.linearize_index disjoint [%a, %digits#0, %digits#1, %b] by (5, 3458764513820540928, 4, 5) : index
  return %r, %digits#2 : index, index
}
