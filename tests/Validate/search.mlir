// Each fault shows only on inputs that chance is unlikely to give.
// RUN: split-file %s %t
// RUN: not mlir-ext-check %t/before %t/after --split-input-file | FileCheck %s

// At the constant of a comparison.
// CHECK: %arg0 = 1000 : i32
// At a threshold that stands nowhere in the program.
// CHECK: the difference is in 
// Where several rare conditions meet.
// CHECK: the difference is in 
// Past a large tile.
// CHECK: the difference is in argument 0
// Past a tile, with sizes that must agree.
// CHECK: the difference is in result 0
// Beside inputs that run for long.
// CHECK: the difference is in result 0
// Behind a constant guard that is behind one on the input.
// CHECK: the difference is in 
// In a version that uses an input which the original lacks.
// CHECK: the difference is in result 0
// In plain arithmetic, for one input in thirty.
// CHECK: the difference is in result 0
// As a loop that no longer ends.
// CHECK: it runs too long
// At one threshold of a condition, while the other holds.
// CHECK: the difference is in
// In a narrow sum of many large terms.
// CHECK: the difference is in
// Where no size is below 2, and the image covers the window.
// CHECK: the difference is in
// In the corner of two tiled dimensions.
// CHECK: the difference is in
// CHECK: faults: 14, functions that agree: 0 ({{.*}}), unchecked: 0

//--- before
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %limit = arith.constant 1000 : i32
  %over = arith.cmpi sgt, %x, %limit : i32
  %r = arith.select %over, %c0, %x : i32
  return %r : i32
}
// -----
func.func @f(%arg0: i32) -> i1 {
  %c86400_i32 = arith.constant 86400 : i32
  %c37_i32 = arith.constant 37 : i32
  %0 = arith.divui %arg0, %c86400_i32 : i32
  %1 = arith.cmpi ult, %0, %c37_i32 : i32
  return %1 : i1
}
// -----
func.func @f(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: i32) -> i32 {
  %c7_i32 = arith.constant 7 : i32
  %c2_i32 = arith.constant 2 : i32
  %c3_i32 = arith.constant 3 : i32
  %0 = arith.muli %arg3, %arg0 : i32
  %1 = arith.addi %0, %arg2 : i32
  %2 = arith.subi %1, %arg1 : i32
  return %2 : i32
}
// -----
func.func @f(%m: memref<?xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %m[%i] : memref<?xi32>
  }
  return
}
// -----
func.func @mm(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// -----
func.func @search(%n: index) -> i1 {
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
// -----
func.func @f(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c777 = arith.constant 777 : index
  %N = arith.constant 1000 : index
  %r = scf.for %i = %c0 to %N step %c1 iter_args(%s = %c0) -> index {
    %p = arith.cmpi eq, %i, %n : index
    %t = scf.if %p -> index {
      %q = arith.cmpi eq, %i, %c777 : index
      %u = scf.if %q -> index {
        scf.yield %c1 : index
      } else {
        scf.yield %i : index
      }
      scf.yield %u : index
    } else {
      scf.yield %s : index
    }
    scf.yield %t : index
  }
  return %r : index
}
// -----
func.func @f() -> index {
  %z = arith.constant 2 : index
  return %z : index
}
// -----
func.func @f(%x:i16)->i16{%c=arith.constant 10:i16 %r=arith.divui %x,%c:i16 return %r:i16}
// -----
func.func @f(%a: memref<1000x1000xf32>, %n: i64) -> i64 {
  %z = arith.constant 0 : i64
  %o = arith.constant 1 : i64
  %r = scf.while (%i = %z) : (i64) -> i64 {
    %p = arith.cmpi slt, %i, %n : i64
    scf.condition(%p) %i : i64
  } do {
  ^bb0(%j: i64):
    %k = arith.addi %j, %o : i64
    scf.yield %k : i64
  }
  return %r : i64
}
// -----
func.func @f(%arg0: memref<?xi32>, %arg1: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %dim = memref.dim %arg0, %c0 : memref<?xi32>
  %c0_i32 = arith.constant 0 : i32
  %c7000_i32 = arith.constant 7000 : i32
  %c-200_i32 = arith.constant -200 : i32
  %0 = scf.for %arg2 = %c0 to %dim step %c1 iter_args(%arg3 = %c0_i32) -> (i32) {
    %1 = memref.load %arg0[%arg2] : memref<?xi32>
    %2 = memref.load %arg1[%arg2] : memref<?xi32>
    %3 = arith.cmpi sgt, %1, %c7000_i32 : i32
    %4 = arith.cmpi slt, %2, %c-200_i32 : i32
    %5 = arith.andi %3, %4 : i1
    %6 = arith.extui %5 : i1 to i32
    %7 = arith.addi %arg3, %6 : i32
    scf.yield %7 : i32
  }
  return %0 : i32
}
// -----
func.func @f(%arg0: memref<?xi8>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %dim = memref.dim %arg0, %c0 : memref<?xi8>
  %c0_i32 = arith.constant 0 : i32
  %0 = scf.for %arg1 = %c0 to %dim step %c1 iter_args(%arg2 = %c0_i32) -> (i32) {
    %1 = memref.load %arg0[%arg1] : memref<?xi8>
    %2 = arith.extui %1 : i8 to i32
    %3 = arith.addi %arg2, %2 : i32
    scf.yield %3 : i32
  }
  return %0 : i32
}
// -----
func.func @f(%arg0: tensor<?x?x?x16xf32>, %arg1: tensor<?x?x16x32xf32>, %arg2: tensor<?x?x?x32xf32>) -> tensor<?x?x?x32xf32> {
  %0 = linalg.conv_2d_nhwc_hwcf {dilations = dense<2> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<?x?x?x16xf32>, tensor<?x?x16x32xf32>) outs(%arg2 : tensor<?x?x?x32xf32>) -> tensor<?x?x?x32xf32>
  return %0 : tensor<?x?x?x32xf32>
}
// -----
func.func @f(%arg0: memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %dim = memref.dim %arg0, %c0 : memref<?x?xi32>
  %dim_0 = memref.dim %arg0, %c1 : memref<?x?xi32>
  %c3_i32 = arith.constant 3 : i32
  scf.for %arg1 = %c0 to %dim step %c1 {
    scf.for %arg2 = %c0 to %dim_0 step %c1 {
      %0 = memref.load %arg0[%arg1, %arg2] : memref<?x?xi32>
      %1 = arith.addi %0, %c3_i32 : i32
      memref.store %1, %arg0[%arg1, %arg2] : memref<?x?xi32>
    }
  }
  return
}
//--- after
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %limit = arith.constant 1000 : i32
  %over = arith.cmpi sge, %x, %limit : i32
  %r = arith.select %over, %c0, %x : i32
  return %r : i32
}
// -----
func.func @f(%x:i32)->i1{ %a=arith.constant 3196799:i32 %r=arith.cmpi ult,%x,%a:i32 return %r:i1}
// -----
func.func @f(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: i32) -> i32 {
  %c7_i32 = arith.constant 7 : i32
  %c2_i32 = arith.constant 2 : i32
  %c3_i32 = arith.constant 3 : i32
  %0 = arith.muli %arg3, %arg0 : i32
  %1 = arith.addi %0, %arg2 : i32
  %2 = arith.subi %1, %arg1 : i32
  %3 = arith.cmpi eq, %arg0, %c7_i32 : i32
  %4 = arith.cmpi eq, %arg1, %c2_i32 : i32
  %5 = arith.cmpi eq, %arg2, %c3_i32 : i32
  %6 = arith.andi %3, %4 : i1
  %7 = arith.andi %6, %5 : i1
  %8 = scf.if %7 -> (i32) {
    %9 = arith.muli %arg3, %c7_i32 : i32
    scf.yield %9 : i32
  } else {
    scf.yield %2 : i32
  }
  return %8 : i32
}
// -----
func.func @f(%m: memref<?xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  %tile = arith.constant 8192 : index
  scf.for %t = %c0 to %n step %tile {
    %size = affine.min affine_map<(t)[n] -> (8192, n - t)>(%t)[%n]
    scf.for %i = %c0 to %size step %c1 {
      memref.store %x, %m[%i] : memref<?xi32>
    }
  }
  return
}
// -----
func.func @mm(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %tile = arith.constant 32 : index
  %m = tensor.dim %a, %c0 : tensor<?x?xf32>
  %k = tensor.dim %a, %c1 : tensor<?x?xf32>
  %n = tensor.dim %b, %c1 : tensor<?x?xf32>
  %r = scf.for %i = %c0 to %k step %tile iter_args(%acc = %c) -> tensor<?x?xf32> {
    %size = affine.min affine_map<(i)[k] -> (32, k - i)>(%i)[%k]
    %left = tensor.extract_slice %a[0, %i] [%m, %size] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
    %right = tensor.extract_slice %b[%i, 0] [%size, %n] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
    %next = linalg.matmul ins(%left, %right : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
    scf.yield %next : tensor<?x?xf32>
  }
  return %r : tensor<?x?xf32>
}
// -----
func.func @search(%n: index) -> i1 {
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
  %inside = arith.constant true
  return %inside : i1
}
// -----
func.func @f(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c777 = arith.constant 777 : index
  %N = arith.constant 1000 : index
  %r = scf.for %i = %c0 to %N step %c1 iter_args(%s = %c0) -> index {
    %p = arith.cmpi eq, %i, %n : index
    %t = scf.if %p -> index {
      %q = arith.cmpi eq, %i, %c777 : index
      %u = scf.if %q -> index {
        scf.yield %c0 : index
      } else {
        scf.yield %i : index
      }
      scf.yield %u : index
    } else {
      scf.yield %s : index
    }
    scf.yield %t : index
  }
  return %r : index
}
// -----
func.func @f() -> index {
  %v = vector.vscale
  %z = arith.constant 2 : index
  %r = arith.maxui %v, %z : index
  return %r : index
}
// -----
func.func @f(%x:i16)->i16{%c=arith.constant 26215:i32 %s=arith.constant 18:i32 %e=arith.extui %x:i16 to i32 %m=arith.muli %e,%c:i32 %h=arith.shrui %m,%s:i32 %r=arith.trunci %h:i32 to i16 return %r:i16}
// -----
func.func @f(%a: memref<1000x1000xf32>, %n: i64) -> i64 {
  %z = arith.constant 0 : i64
  %o = arith.constant 1 : i64
  %r = scf.while (%i = %z) : (i64) -> i64 {
    %p = arith.cmpi ne, %i, %n : i64
    scf.condition(%p) %i : i64
  } do {
  ^bb0(%j: i64):
    %k = arith.addi %j, %o : i64
    scf.yield %k : i64
  }
  return %r : i64
}
// -----
func.func @f(%arg0: memref<?xi32>, %arg1: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %dim = memref.dim %arg0, %c0 : memref<?xi32>
  %c0_i32 = arith.constant 0 : i32
  %c7000_i32 = arith.constant 7000 : i32
  %c-200_i32 = arith.constant -200 : i32
  %0 = scf.for %arg2 = %c0 to %dim step %c1 iter_args(%arg3 = %c0_i32) -> (i32) {
    %1 = memref.load %arg0[%arg2] : memref<?xi32>
    %2 = memref.load %arg1[%arg2] : memref<?xi32>
    %3 = arith.cmpi sge, %1, %c7000_i32 : i32
    %4 = arith.cmpi slt, %2, %c-200_i32 : i32
    %5 = arith.andi %3, %4 : i1
    %6 = arith.extui %5 : i1 to i32
    %7 = arith.addi %arg3, %6 : i32
    scf.yield %7 : i32
  }
  return %0 : i32
}
// -----
func.func @f(%arg0: memref<?xi8>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %dim = memref.dim %arg0, %c0 : memref<?xi8>
  %c0_i16 = arith.constant 0 : i16
  %0 = scf.for %arg1 = %c0 to %dim step %c1 iter_args(%arg2 = %c0_i16) -> (i16) {
    %2 = memref.load %arg0[%arg1] : memref<?xi8>
    %3 = arith.extui %2 : i8 to i16
    %4 = arith.addi %arg2, %3 : i16
    scf.yield %4 : i16
  }
  %1 = arith.extui %0 : i16 to i32
  return %1 : i32
}
// -----
func.func @f(%arg0: tensor<?x?x?x16xf32>, %arg1: tensor<?x?x16x32xf32>, %arg2: tensor<?x?x?x32xf32>) -> tensor<?x?x?x32xf32> {
  %0 = linalg.conv_2d_nhwc_hwcf {dilations = dense<[2, 1]> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<?x?x?x16xf32>, tensor<?x?x16x32xf32>) outs(%arg2 : tensor<?x?x?x32xf32>) -> tensor<?x?x?x32xf32>
  return %0 : tensor<?x?x?x32xf32>
}
// -----
func.func @f(%arg0: memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  %c64 = arith.constant 64 : index
  %dim = memref.dim %arg0, %c0 : memref<?x?xi32>
  %dim_0 = memref.dim %arg0, %c1 : memref<?x?xi32>
  %c3_i32 = arith.constant 3 : i32
  scf.for %arg1 = %c0 to %dim step %c128 {
    scf.for %arg2 = %c0 to %dim_0 step %c64 {
      %0 = affine.min affine_map<(d0)[s0] -> (d0 + 128, s0)>(%arg1)[%dim]
      %1 = affine.min affine_map<(d0)[s0] -> (d0 + 64, s0)>(%arg2)[%dim_0]
      %2 = arith.remui %0, %c128 : index
      %3 = arith.remui %1, %c64 : index
      %4 = arith.cmpi ne, %2, %c0 : index
      %5 = arith.cmpi ne, %3, %c0 : index
      %6 = arith.cmpi ne, %arg1, %c0 : index
      %7 = arith.cmpi ne, %arg2, %c0 : index
      %8 = arith.andi %4, %5 : i1
      %9 = arith.andi %6, %7 : i1
      %10 = arith.andi %8, %9 : i1
      %11 = arith.select %10, %1, %arg2 : index
      scf.for %arg3 = %arg1 to %0 step %c1 {
        scf.for %arg4 = %11 to %1 step %c1 {
          %12 = memref.load %arg0[%arg3, %arg4] : memref<?x?xi32>
          %13 = arith.addi %12, %c3_i32 : i32
          memref.store %13, %arg0[%arg3, %arg4] : memref<?x?xi32>
        }
      }
    }
  }
  return
}
