// Ordinary paddings still add up, also where they are computed.
// RUN: mlir-ext-opt %s --ext-canonicalize | same-behavior %s - | FileCheck %s
// RUN: mlir-ext-opt %s --ext-canonicalize=top-down=false | same-behavior %s - | FileCheck %s
// CHECK: tensor.pad %{{.*}} low[8] high[%{{.*}}]
// CHECK-NOT: tensor.pad

func.func @f(%t: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %v = arith.constant 7 : i32
  %three = arith.constant 3 : index
  %six = affine.apply affine_map<()[a] -> (a * 2)>()[%three]
  %rest = affine.apply affine_map<()[n] -> (n mod 4)>()[%n]
  %inner = tensor.pad %t low[%six] high[%rest] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<?xi32> to tensor<?xi32>
  %outer = tensor.pad %inner low[2] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %outer : tensor<?xi32>
}
