// Returns %x. Folding the first branch makes the loop unreachable.
// RUN: mlir-ext-opt %s --ext-canonicalize | FileCheck %s

// CHECK-NOT: cf.
// CHECK: return %arg0
func.func @f(%x: memref<?xf32>) -> memref<?xf32> {
  %true = arith.constant true
  cf.cond_br %true, ^exit(%x : memref<?xf32>), ^head(%x : memref<?xf32>)
^head(%a: memref<?xf32>):
  %s = memref.cast %a : memref<?xf32> to memref<4xf32>
  %b = memref.cast %s : memref<4xf32> to memref<?xf32>
  %go = func.call @more(%b) : (memref<?xf32>) -> i1
  cf.cond_br %go, ^latch, ^exit(%b : memref<?xf32>)
^latch:
  func.call @tick() : () -> ()
  cf.br ^head(%b : memref<?xf32>)
^exit(%r: memref<?xf32>):
  return %r : memref<?xf32>
}
func.func private @more(memref<?xf32>) -> i1
func.func private @tick()
