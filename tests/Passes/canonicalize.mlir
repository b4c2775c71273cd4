// RUN: mlir-ext-opt %s --ext-canonicalize=test-convergence -o %t.ours
// RUN: mlir-opt %s --canonicalize -o %t.theirs
// RUN: diff %t.ours %t.theirs
// RUN: same-behavior %s %t.ours
// RUN: mlir-ext-opt %s --ext-canonicalize='top-down=false region-simplify=aggressive' -o %t.ours
// RUN: mlir-opt %s --canonicalize='top-down=false region-simplify=aggressive' -o %t.theirs
// RUN: diff %t.ours %t.theirs
// RUN: mlir-ext-opt %s --inline=default-pipeline=ext-canonicalize | same-behavior %s - | FileCheck %s

func.func @cascade(%a: i32) -> i32 {
  %two = arith.constant 2 : i32
  %four = arith.muli %two, %two : i32
  %dead = arith.muli %a, %four : i32
  %zero = arith.subi %four, %four : i32
  %same = arith.addi %a, %zero : i32
  %r = arith.xori %same, %four : i32
  return %r : i32
}

// CHECK-LABEL: @caller
// CHECK-NEXT: arith.constant 7 : i32
// CHECK-NEXT: return
func.func @caller() -> i32 {
  %three = arith.constant 3 : i32
  %r = func.call @cascade(%three) : (i32) -> i32
  return %r : i32
}

func.func @branches(%c: i1, %a: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  %x = arith.muli %a, %a : i32
  cf.br ^join(%x, %a : i32, i32)
^right:
  %y = arith.muli %a, %a : i32
  cf.br ^join(%y, %y : i32, i32)
^join(%used: i32, %unused: i32):
  return %used : i32
^unreachable:
  %zero = arith.constant 0 : i32
  %self = arith.addi %self, %zero : i32
  return %self : i32
}

func.func @cast_of_an_iter_arg(%whole: tensor<4xi8>, %part: tensor<1xi8>, %n: index) -> tensor<?xi8> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %cast = tensor.cast %whole : tensor<4xi8> to tensor<?xi8>
  %r = scf.for %i = %zero to %n step %one iter_args(%x = %cast) -> tensor<?xi8> {
    %next = tensor.insert_slice %part into %x[%i] [1] [1] : tensor<1xi8> into tensor<?xi8>
    scf.yield %next : tensor<?xi8>
  }
  return %r : tensor<?xi8>
}
