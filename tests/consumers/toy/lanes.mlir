// RUN: toy-opt %s --allow-unregistered-dialect --toy-simplify | FileCheck %s
// RUN: FileCheck %s < %S/simplified/lanes.mlir

// CHECK: %[[TWICE:.*]] = arith.addi
// CHECK-NEXT: %[[NEEDED:.*]] = arith.minsi
// CHECK-NEXT: "user.print"(%[[TWICE]], %[[NEEDED]])
%lane = "toy.lane_id"() : () -> index
%twice = "toy.double"(%lane) : (index) -> index
%c61 = arith.constant 61 : index
%c62 = arith.constant 62 : index
%redundant = arith.minsi %twice, %c62 : index
%needed = arith.minsi %twice, %c61 : index
"user.print"(%redundant, %needed) : (index, index) -> ()
