// An op that could leave its loop from the start stays as it is.
// RUN: mlir-ext-opt %s --ext-simplify-loops | FileCheck %s

func.func private @see(vector<4xi32>, index)

// CHECK: in_bounds = [true]
// CHECK-NEXT: arith.remui %arg1, %arg2
func.func @f(%t: tensor<?xi32>, %a: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %p = arith.constant 0 : i32
  scf.for %i = %c0 to %n step %c1 {
    %v = vector.transfer_read %t[%c0], %p {in_bounds = [true]} : tensor<?xi32>, vector<4xi32>
    %r = arith.remui %a, %n : index
    func.call @see(%v, %r) : (vector<4xi32>, index) -> ()
  }
  return
}
