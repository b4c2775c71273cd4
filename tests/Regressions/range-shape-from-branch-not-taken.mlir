// False for sizes 2, 3, 2 with c false and n = 1: the loop yields %other. Only the branch that does not run needs
// equal shapes.
// RUN: mlir-ext-opt %s --ext-range-canonicalize | FileCheck %s

// CHECK-NOT: arith.constant true
// CHECK: arith.cmpi
func.func @f(%init: tensor<?xi32>, %other: tensor<?xi32>, %mask: tensor<?xi1>, %c: i1, %n: index) -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %init) -> tensor<?xi32> {
    %y = scf.if %c -> tensor<?xi32> {
      %s = arith.select %mask, %t, %other : tensor<?xi1>, tensor<?xi32>
      scf.yield %s : tensor<?xi32>
    } else {
      scf.yield %other : tensor<?xi32>
    }
    scf.yield %y : tensor<?xi32>
  }
  %a = tensor.dim %r, %c0 : tensor<?xi32>
  %b = tensor.dim %init, %c0 : tensor<?xi32>
  %same = arith.cmpi eq, %a, %b : index
  return %same : i1
}
