// For n <= 0 nothing touches the freed buffer.
// RUN: mlir-ext-opt %s --ext-affine-data-copy-generate='generate-dma=false fast-mem-space=0' | same-behavior %s -

func.func private @release(%m: memref<4xi32>) {
  memref.dealloc %m : memref<4xi32>
  return
}
func.func @f(%n: index, %x: i32) {
  %m = memref.alloc() : memref<4xi32>
  %c0 = arith.constant 0 : index
  %done = arith.cmpi sle, %n, %c0 : index
  scf.if %done {
    func.call @release(%m) : (memref<4xi32>) -> ()
  }
  affine.for %i = 0 to %n {
    affine.store %x, %m[%i] : memref<4xi32>
  }
  return
}
