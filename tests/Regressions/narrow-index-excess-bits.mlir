// With an index of 32 bits, these constants are 2, 9 and 4. Each pass reads them outside the driver.
// RUN: mlir-ext-opt %s --ext-simplify-loops | same-behavior %s - | FileCheck %s
// RUN: mlir-ext-opt %s --ext-affine-loop-normalize | same-behavior %s -
// RUN: mlir-ext-opt %s --ext-affine-simplify-structures | same-behavior %s -
// RUN: mlir-ext-opt %s --ext-affine-data-copy-generate=assume-no-alias | same-behavior %s -
// RUN: mlir-ext-opt %s --ext-split-loops | same-behavior %s -
// RUN: mlir-ext-opt %s --ext-range-canonicalize | same-behavior %s -

// CHECK: affine.for %{{.*}} = 0 to 2 {
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} {
  func.func private @see(index)
  func.func @bound() {
    %two = arith.constant 4294967298 : index
    affine.for %i = 0 to %two {
      func.call @see(%i) : (index) -> ()
    }
    return
  }
  func.func @tiles(%data: memref<16xindex>) {
    %two = arith.constant 4294967298 : index
    %nine = arith.constant 4294967305 : index
    %four = arith.constant 4294967300 : index
    affine.for %i = %two to %nine step 4 {
      %size = affine.min affine_map<(i)[n, tile] -> (tile, n - i)>(%i)[%nine, %four]
      affine.if affine_set<(i)[n] : (n - i - 1 >= 0)>(%i)[%four] {
        %old = affine.load %data[%i + symbol(%two)] : memref<16xindex>
        affine.store %old, %data[%i] : memref<16xindex>
      }
      affine.store %size, %data[symbol(%nine)] : memref<16xindex>
    }
    scf.for %i = %two to %nine step %four {
      %size = affine.min affine_map<(i)[n, tile] -> (tile, n - i)>(%i)[%nine, %four]
      func.call @see(%size) : (index) -> ()
    }
    return
  }
}
