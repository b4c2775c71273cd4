// RUN: mlir-ext-opt %s --ext-split-loops | same-behavior %s - | FileCheck %s
// RUN: mlir-ext-opt %s --ext-split-loops -o %t && mlir-ext-opt %t --ext-split-loops | diff - %t

func.func private @see(index, index)

// With three rows, the border does all of the work.
// CHECK-LABEL: @in_a_border
// CHECK-NOT: affine.min
// CHECK: call @see(%c4, %c8)
// CHECK-NOT: affine.min
// CHECK: call @see(%{{[0-9]+}}, %c8)
func.func @in_a_border(%a: memref<?x?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %m = memref.dim %a, %c0 : memref<?x?xi8>
  %n = memref.dim %a, %c1 : memref<?x?xi8>
  scf.for %i = %c0 to %m step %c4 {
    %rows = affine.min affine_map<(i)[m] -> (4, m - i)>(%i)[%m]
    scf.for %j = %c0 to %n step %c8 {
      %columns = affine.min affine_map<(j)[n] -> (8, n - j)>(%j)[%n]
      func.call @see(%rows, %columns) : (index, index) -> ()
    }
  }
  return
}

// The last full tile may lack its halo, so the cut comes before that one.
// CHECK-LABEL: @halo
// CHECK: call @see(%c0, %c12)
func.func @halo(%a: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %n = memref.dim %a, %c0 : memref<?xi8>
  scf.for %i = %c0 to %n step %c8 {
    %size = affine.min affine_map<(i)[n] -> (8, n - i)>(%i)[%n]
    %before = affine.max affine_map<(i) -> (0, 2 - i)>(%i)
    %first = affine.max affine_map<(i) -> (0, i - 2)>(%i)
    %read = affine.min affine_map<(f, b, s)[n] -> (s + 4 - b, n - f)>(%first, %before, %size)[%n]
    func.call @see(%before, %read) : (index, index) -> ()
  }
  return
}

// Both tiles of a row hold an edge, so each row is cut itself.
// CHECK-LABEL: @two_tiles
// CHECK-NOT: .if
// CHECK: return
func.func @two_tiles() {
  affine.for %tile = 0 to 100 step 64 {
    affine.for %i = 0 to 20 {
      affine.for %j = affine_map<(t) -> (t)>(%tile) to min affine_map<(t) -> (t + 64, 100)>(%tile) {
        affine.if affine_set<(j) : (j >= 1, j <= 98)>(%j) {
          func.call @see(%i, %j) : (index, index) -> ()
        } else {
          func.call @see(%j, %i) : (index, index) -> ()
        }
      }
    }
  }
  return
}
