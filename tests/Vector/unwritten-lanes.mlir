// RUN: mlir-ext-opt %s --ext-simplify-loops | same-behavior %s - | FileCheck %s

#transposed = {
  indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (j, i)>],
  iterator_types = ["parallel", "parallel", "reduction"]}

// The first write drops the lanes past %n, and may keep those past %m. The second may keep both.
// CHECK-LABEL: @contraction
// CHECK: %[[WHOLE:.*]] = vector.create_mask %arg4, %arg5, %arg6 : vector<2x3x2xi1>
// CHECK: %[[MASK:.*]] = vector.create_mask %arg4, %c3, %arg6 : vector<2x3x2xi1>
// CHECK: vector.mask %[[MASK]]
// CHECK: vector.mask %[[WHOLE]]
func.func @contraction(%a: vector<2x2xi8>, %b: vector<2x3xi8>, %c: vector<3x2xi8>, %out: memref<3x2xi8>,
                       %m: index, %n: index, %k: index) {
  %c0 = arith.constant 0 : index
  %points = vector.create_mask %m, %n, %k : vector<2x3x2xi1>
  %sum = vector.mask %points {
    vector.contract #transposed %a, %b, %c : vector<2x2xi8>, vector<2x3xi8> into vector<3x2xi8>
  } : vector<2x3x2xi1> -> vector<3x2xi8>
  %lanes = vector.create_mask %n, %k : vector<3x2xi1>
  vector.transfer_write %sum, %out[%c0, %c0], %lanes : vector<3x2xi8>, memref<3x2xi8>
  %other = vector.mask %points {
    vector.contract #transposed %a, %b, %c : vector<2x2xi8>, vector<2x3xi8> into vector<3x2xi8>
  } : vector<2x3x2xi1> -> vector<3x2xi8>
  %swapped = vector.create_mask %m, %n : vector<3x2xi1>
  vector.transfer_write %other, %out[%c0, %c0], %swapped : vector<3x2xi8>, memref<3x2xi8>
  return
}

// CHECK-LABEL: @reduction
// CHECK: vector.create_mask %c2, %arg4 : vector<2x4xi1>
// CHECK: vector.create_mask %arg3, %arg4 : vector<2x4xi1>
func.func @reduction(%a: vector<2x4xi8>, %c: vector<2xi8>, %out: memref<2xi8>, %m: index, %n: index) -> vector<2xi8> {
  %c0 = arith.constant 0 : index
  %lanes = vector.create_mask %m : vector<2xi1>
  %points = vector.create_mask %m, %n : vector<2x4xi1>
  %sum = vector.mask %points {
    vector.multi_reduction <add>, %a, %c [1] : vector<2x4xi8> to vector<2xi8>
  } : vector<2x4xi1> -> vector<2xi8>
  vector.mask %lanes { vector.transfer_write %sum, %out[%c0] : vector<2xi8>, memref<2xi8> } : vector<2xi1>
  %same = vector.create_mask %m, %n : vector<2x4xi1>
  %returned = vector.mask %same {
    vector.multi_reduction <xor>, %a, %c [1] : vector<2x4xi8> to vector<2xi8>
  } : vector<2x4xi1> -> vector<2xi8>
  return %returned : vector<2xi8>
}

// CHECK-LABEL: @read_after_write
// CHECK: arith.select
// CHECK: vector.transfer_read
// CHECK-NOT: vector.transfer_read
func.func @read_after_write(%v: vector<4xi8>, %t: tensor<4xi8>, %pad: i8, %m: index, %n: index) -> (vector<4xi8>, vector<4xi8>) {
  %c0 = arith.constant 0 : index
  %lanes = vector.create_mask %m : vector<4xi1>
  %others = vector.create_mask %n : vector<4xi1>
  %u = vector.transfer_write %v, %t[%c0], %lanes {in_bounds = [true]} : vector<4xi8>, tensor<4xi8>
  %same = vector.transfer_read %u[%c0], %pad, %lanes {in_bounds = [true]} : tensor<4xi8>, vector<4xi8>
  %more = vector.transfer_read %u[%c0], %pad, %others {in_bounds = [true]} : tensor<4xi8>, vector<4xi8>
  return %same, %more : vector<4xi8>, vector<4xi8>
}
