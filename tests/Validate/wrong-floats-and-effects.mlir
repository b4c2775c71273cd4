// Each pair has an original and a rewritten version. Some rewrites are right only under a flag.
// RUN: split-file %s %t
// RUN: not mlir-ext-check %t/original %t/wrong | FileCheck %s
// RUN: mlir-ext-check %t/flagged %t/wrong --allow-unchecked | FileCheck %s --check-prefix=ALLOWED

// CHECK-DAG: changes what @plus_zero does
// CHECK-DAG: changes what @minus_itself does
// CHECK-DAG: changes what @reassociated does
// CHECK-DAG: changes what @ordered does
// CHECK-DAG: changes what @calls_swapped does
// CHECK-DAG: changes what @assertion_dropped does
// CHECK-DAG: changes what @load_crosses_call does
// CHECK-DAG: changes what @mask_dropped does
// CHECK-DAG: changes what @padding_dropped does
// CHECK-DAG: changes what @division_hoisted does
// CHECK-DAG: changes what @unsigned_fill does
// CHECK: faults: 11, functions that agree: 0
// ALLOWED: faults: 0, functions that agree: 4

//--- original
func.func private @first()
func.func private @second(memref<i8>)
func.func @plus_zero(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %r = arith.addf %x, %zero : f32
  return %r : f32
}
func.func @minus_itself(%x: f32) -> f32 {
  %r = arith.subf %x, %x : f32
  return %r : f32
}
func.func @reassociated(%x: f32, %y: f32, %z: f32) -> f32 {
  %s = arith.addf %x, %y : f32
  %r = arith.addf %s, %z : f32
  return %r : f32
}
func.func @ordered(%v: vector<3xf32>) -> f32 {
  %e:3 = vector.to_elements %v : vector<3xf32>
  %s = arith.addf %e#0, %e#1 : f32
  %r = arith.addf %s, %e#2 : f32
  return %r : f32
}
func.func @calls_swapped(%m: memref<i8>) {
  call @first() : () -> ()
  call @second(%m) : (memref<i8>) -> ()
  return
}
func.func @assertion_dropped(%holds: i1) {
  cf.assert %holds, "fails"
  return
}
func.func @load_crosses_call(%m: memref<i8>) -> i8 {
  %r = memref.load %m[] : memref<i8>
  call @second(%m) : (memref<i8>) -> ()
  return %r : i8
}
func.func @mask_dropped(%m: memref<4xi8>, %v: vector<4xi8>, %i: index, %n: index) {
  %mask = vector.create_mask %n : vector<4xi1>
  vector.transfer_write %v, %m[%i], %mask : vector<4xi8>, memref<4xi8>
  return
}
func.func @padding_dropped(%t: tensor<?xi8>, %i: index, %pad: i8) -> vector<4xi8> {
  %r = vector.transfer_read %t[%i], %pad : tensor<?xi8>, vector<4xi8>
  return %r : vector<4xi8>
}
func.func @division_hoisted(%taken: i1, %x: i8, %y: i8) -> i8 {
  %r = scf.if %taken -> i8 {
    %q = arith.divui %x, %y : i8
    scf.yield %q : i8
  } else {
    scf.yield %x : i8
  }
  return %r : i8
}
func.func @unsigned_fill(%x: tensor<2xi8>, %t: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%x : tensor<2xi8>) outs(%t : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
//--- flagged
func.func @plus_zero(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %r = arith.addf %x, %zero fastmath<nsz> : f32
  return %r : f32
}
func.func @minus_itself(%x: f32) -> f32 {
  %r = arith.subf %x, %x fastmath<nnan, ninf> : f32
  return %r : f32
}
func.func @reassociated(%x: f32, %y: f32, %z: f32) -> f32 {
  %s = arith.addf %x, %y fastmath<fast> : f32
  %r = arith.addf %s, %z fastmath<fast> : f32
  return %r : f32
}
func.func @ordered(%v: vector<3xf32>) -> f32 {
  %r = vector.reduction <add>, %v : vector<3xf32> into f32
  return %r : f32
}
//--- wrong
func.func private @first()
func.func private @second(memref<i8>)
func.func @plus_zero(%x: f32) -> f32 {
  return %x : f32
}
func.func @minus_itself(%x: f32) -> f32 {
  %r = arith.constant 0.0 : f32
  return %r : f32
}
func.func @reassociated(%x: f32, %y: f32, %z: f32) -> f32 {
  %s = arith.addf %y, %z : f32
  %r = arith.addf %x, %s : f32
  return %r : f32
}
func.func @ordered(%v: vector<3xf32>) -> f32 {
  %e:3 = vector.to_elements %v : vector<3xf32>
  %s = arith.addf %e#2, %e#1 : f32
  %r = arith.addf %s, %e#0 : f32
  return %r : f32
}
func.func @calls_swapped(%m: memref<i8>) {
  call @second(%m) : (memref<i8>) -> ()
  call @first() : () -> ()
  return
}
func.func @assertion_dropped(%holds: i1) {
  return
}
func.func @load_crosses_call(%m: memref<i8>) -> i8 {
  call @second(%m) : (memref<i8>) -> ()
  %r = memref.load %m[] : memref<i8>
  return %r : i8
}
func.func @mask_dropped(%m: memref<4xi8>, %v: vector<4xi8>, %i: index, %n: index) {
  vector.transfer_write %v, %m[%i] : vector<4xi8>, memref<4xi8>
  return
}
func.func @padding_dropped(%t: tensor<?xi8>, %i: index, %pad: i8) -> vector<4xi8> {
  %r = vector.transfer_read %t[%i], %pad {in_bounds = [true]} : tensor<?xi8>, vector<4xi8>
  return %r : vector<4xi8>
}
func.func @division_hoisted(%taken: i1, %x: i8, %y: i8) -> i8 {
  %q = arith.divui %x, %y : i8
  %r = arith.select %taken, %q, %x : i8
  return %r : i8
}
func.func @unsigned_fill(%x: tensor<2xi8>, %t: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.copy ins(%x : tensor<2xi8>) outs(%t : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
