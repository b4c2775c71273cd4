// RUN: mlir-ext-opt %s --ext-simplify-loops | same-behavior %s - | FileCheck %s
// RUN: mlir-ext-opt %s --ext-simplify-loops=remarks -o /dev/null 2>&1 | FileCheck %s --check-prefix=WHY

// The rows are whole, and the last columns are not.
// CHECK-LABEL: @transfers
// CHECK: vector.create_mask %c2, %
// CHECK: vector.transfer_read {{.*}} {in_bounds = [true, false]}
// WHY: remark: vector.create_mask stays: to be all true, it needs 4 <= %{{[0-9]+}}, which may fail by up to 2
// WHY: remark: vector.transfer_read is not in bounds along dimension 1: it needs %arg3 + 4 <= 10, which may fail by up to 2
// WHY-SAME: (%arg3 is at least 0 and at most 8 and a multiple of 4)
func.func @transfers(%m: memref<6x10xi8>, %pad: i8) {
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : index
  %four = arith.constant 4 : index
  %six = arith.constant 6 : index
  %ten = arith.constant 10 : index
  scf.for %i = %zero to %six step %two {
    scf.for %j = %zero to %ten step %four {
      %rows = arith.subi %six, %i : index
      %columns = arith.subi %ten, %j : index
      %mask = vector.create_mask %rows, %columns : vector<2x4xi1>
      %v = vector.transfer_read %m[%i, %j], %pad, %mask : memref<6x10xi8>, vector<2x4xi8>
      func.call @see(%v) : (vector<2x4xi8>) -> ()
    }
  }
  return
}
func.func private @see(vector<2x4xi8>)

// The mask is full only under the guard.
// CHECK-LABEL: @guarded
// CHECK: scf.if
// CHECK-NEXT: vector.store
// CHECK: else
// CHECK-NEXT: vector.maskedstore
func.func @guarded(%m: memref<?xi8>, %v: vector<4xi8>) {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %n = memref.dim %m, %zero : memref<?xi8>
  %lanes = vector.step : vector<4xindex>
  %limit = vector.broadcast %n : index to vector<4xindex>
  %mask = arith.cmpi slt, %lanes, %limit : vector<4xindex>
  %whole = arith.cmpi sge, %n, %four : index
  scf.if %whole {
    vector.maskedstore %m[%zero], %mask, %v : memref<?xi8>, vector<4xi1>, vector<4xi8>
  } else {
    vector.maskedstore %m[%zero], %mask, %v : memref<?xi8>, vector<4xi1>, vector<4xi8>
  }
  return
}

// CHECK-LABEL: @unit_dimension
// CHECK-NOT: vector.broadcast
// CHECK: vector.transfer_write %arg1, {{.*}} {in_bounds = [true]} : vector<4xi8>
func.func @unit_dimension(%m: memref<3x4xi8>, %v: vector<4xi8>) {
  %zero = arith.constant 0 : index
  %row = vector.broadcast %v : vector<4xi8> to vector<1x4xi8>
  affine.for %i = 0 to 3 {
    vector.transfer_write %row, %m[%i, %zero] : vector<1x4xi8>, memref<3x4xi8>
  }
  return
}

// CHECK-LABEL: @pads
// CHECK: cf.assert
// CHECK-NOT: tensor.pad %{{.*}} low
// CHECK: tensor.pad %{{.*}} nofold
func.func @pads(%t: tensor<?xi8>, %wanted: index, %fill: i8) -> (tensor<?xi8>, tensor<?xi8>) {
  %zero = arith.constant 0 : index
  %n = tensor.dim %t, %zero : tensor<?xi8>
  %more = arith.subi %wanted, %n : index
  %same = arith.cmpi eq, %n, %wanted : index
  cf.assert %same, "another size"
  %plain = tensor.pad %t low[0] high[%more] {
  ^bb0(%i: index):
    tensor.yield %fill : i8
  } : tensor<?xi8> to tensor<?xi8>
  %copy = tensor.pad %t nofold low[0] high[%more] {
  ^bb0(%i: index):
    tensor.yield %fill : i8
  } : tensor<?xi8> to tensor<?xi8>
  return %plain, %copy : tensor<?xi8>, tensor<?xi8>
}
