// Valid IR. The loop never runs.
// RUN: mlir-ext-opt %s --ext-hoist-tile-buffers | same-behavior %s -

func.func @f(%x: i32) {
  affine.for %i = 0 to 0 {
    %n = affine.min affine_map<(i) -> (8, -i)>(%i)
    %b = memref.alloc(%n) : memref<?xi32>
    affine.store %x, %b[0] : memref<?xi32>
    memref.dealloc %b : memref<?xi32>
  }
  return
}
