// RUN: mlir-ext-opt %s --ext-split-loops -o %t
// RUN: same-behavior %s %t | FileCheck %s
// RUN: mlir-ext-opt %t --ext-split-loops | diff %t -

func.func private @see(index)
func.func private @see8(i8)

// The lower bound has any sign, and the step is no power of two.
// CHECK-LABEL: @last_tile
// CHECK: scf.for
// CHECK-NEXT: call @see8(%c7_i8)
// CHECK: scf.for
// CHECK-NOT: scf.for
func.func @last_tile(%start: i8, %end: i8) {
  %seven = arith.constant 7 : i8
  scf.for %i = %start to %end step %seven : i8 {
    %left = arith.subi %end, %i overflow<nsw> : i8
    %size = arith.minsi %left, %seven : i8
    func.call @see8(%size) : (i8) -> ()
  }
  return
}

// CHECK-LABEL: @near_the_limits
// CHECK: scf.for
// CHECK-NEXT: call @see(%c4)
func.func @near_the_limits(%start: index, %end: index) attributes {ext.inputs = [
    array<i64: 9223372036854775797, 9223372036854775807>, array<i64: -9223372036854775807, -9223372036854775802>,
    array<i64: 9223372036854775807, 9223372036854775790>, array<i64: 5, -9223372036854775800>]} {
  %four = arith.constant 4 : index
  scf.for %i = %start to %end step %four {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%end]
    func.call @see(%size) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @stencil
// CHECK-NOT: affine.if
// CHECK: affine.for %{{.*}} = 1 to 19 {
// CHECK: affine.for %{{.*}} = 1 to 29 {
// CHECK-NOT: affine.if
// CHECK: return
func.func @stencil(%in: memref<20x30xi8>, %out: memref<20x30xi8>, %edge: i8) {
  affine.for %i = 0 to 20 {
    affine.for %j = 0 to 30 {
      %x = affine.if affine_set<(i, j) : (i >= 1, i <= 18, j >= 1, j <= 28)>(%i, %j) -> i8 {
        %near = affine.load %in[%i - 1, %j + 1] : memref<20x30xi8>
        affine.yield %near : i8
      } else {
        affine.yield %edge : i8
      }
      affine.store %x, %out[%i, %j] : memref<20x30xi8>
    }
  }
  return
}

// The guard becomes the bounds.
// CHECK-LABEL: @window
// CHECK-NEXT: affine.for %{{.*}} = 40 to 50 {
// CHECK-NEXT: call @see
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @window() {
  affine.for %i = 0 to 200 {
    affine.if affine_set<(i) : (i >= 40, i <= 49)>(%i) {
      func.call @see(%i) : (index) -> ()
    }
  }
  return
}

// The second clamp is linear only once the first has gone.
// CHECK-LABEL: @clamp_of_a_clamp
// CHECK: affine.for %{{.*}} = 4 to 96 step 4 {
// CHECK-NEXT: call @see(%c6)
func.func @clamp_of_a_clamp() {
  affine.for %i = 0 to 100 step 4 {
    %start = affine.max affine_map<(i) -> (0, i - 1)>(%i)
    %size = affine.min affine_map<(start) -> (6, 100 - start)>(%start)
    func.call @see(%size) : (index) -> ()
  }
  return
}

// The loop over the tiles is split, and not the short one in each tile.
// CHECK-LABEL: @tile_of_vectors
// CHECK: affine.for %{{.*}} = 0 to 96 step 32 {
// CHECK-NEXT: affine.for
// CHECK-NEXT: vector.transfer_write {{.*}} {in_bounds = [true]}
// CHECK-NEXT: }
// CHECK-NEXT: }
func.func @tile_of_vectors(%m: memref<109xi8>, %v: vector<4xi8>) {
  affine.for %tile = 0 to 109 step 32 {
    affine.for %i = affine_map<(t) -> (t)>(%tile) to min affine_map<(t) -> (t + 32, 109)>(%tile) step 4 {
      vector.transfer_write %v, %m[%i] : vector<4xi8>, memref<109xi8>
    }
  }
  return
}

// CHECK-LABEL: @dynamic_step
// CHECK: %[[STEP:.*]] = arith.maxsi %arg1
// CHECK: scf.for
// CHECK-NEXT: call @see(%[[STEP]])
func.func @dynamic_step(%n: index, %wanted: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %step = arith.maxsi %wanted, %one : index
  scf.for %i = %zero to %n step %step {
    %size = affine.min affine_map<(i)[n, step] -> (step, n - i)>(%i)[%n, %step]
    func.call @see(%size) : (index) -> ()
  }
  return
}

// The limit may be the greatest index, so a cut at `%limit + 1` would wrap in native code.
// CHECK-LABEL: @no_limit
// CHECK: affine.for %{{.*}} = 0 to 100
// CHECK-NOT: affine.for
// CHECK: return
func.func @no_limit(%limit: index, %m: memref<100xindex>) {
  affine.for %i = 0 to 100 {
    %isIn = arith.cmpi sle, %i, %limit : index
    %chosen = arith.select %isIn, %i, %limit : index
    affine.store %chosen, %m[%i] : memref<100xindex>
  }
  return
}

// CHECK-LABEL: @scalable
// CHECK: scf.for
// CHECK-NEXT: vector.store
// CHECK: scf.for
// CHECK: vector.maskedstore
func.func @scalable(%m: memref<?xi32>, %v: vector<[4]xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  %vscale = vector.vscale
  %step = arith.muli %vscale, %c4 : index
  scf.for %i = %c0 to %n step %step {
    %left = arith.subi %n, %i : index
    %mask = vector.create_mask %left : vector<[4]xi1>
    vector.maskedstore %m[%i], %mask, %v : memref<?xi32>, vector<[4]xi1>, vector<[4]xi32>
  }
  return
}

// CHECK-LABEL: @points_of_a_forall
// CHECK: scf.forall (%{{.*}}) in (8)
func.func @points_of_a_forall(%m: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %n = memref.dim %m, %c0 : memref<?xindex>
  scf.for %i = %c0 to %n step %c8 {
    %size = affine.min affine_map<(i)[n] -> (8, n - i)>(%i)[%n]
    scf.forall (%j) in (%size) {
      %at = arith.addi %i, %j : index
      memref.store %j, %m[%at] : memref<?xindex>
    }
  }
  return
}
