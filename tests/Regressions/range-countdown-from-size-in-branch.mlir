// @search(-5) is false. That %n is a size holds only in the branch.
// RUN: mlir-ext-opt %s --ext-range-canonicalize | same-behavior %s -

func.func @search(%n: index) -> i1 attributes {ext.inputs = [array<i64: -5>]} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %none = arith.constant -1 : index
  %any = arith.cmpi sgt, %n, %c0 : index
  %r = scf.if %any -> index {
    %t = tensor.empty(%n) : tensor<?xi32>
    %size = tensor.dim %t, %c0 : tensor<?xi32>
    %last = scf.while (%i = %size) : (index) -> index {
      %more = arith.cmpi sgt, %i, %c0 : index
      scf.condition(%more) %i : index
    } do {
    ^bb0(%j: index):
      %next = arith.subi %j, %c1 : index
      scf.yield %next : index
    }
    scf.yield %last : index
  } else {
    scf.yield %none : index
  }
  %inside = arith.cmpi sle, %r, %n : index
  return %inside : i1
}
