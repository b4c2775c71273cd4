// Upstream infers no type for a step of 0, and then reads its layout.
// Symptom: a crash.
func.func @f(%buffer: memref<4xf32>) -> f32 {
  %one = arith.constant 1 : index
  %open = memref.cast %buffer : memref<4xf32> to memref<?xf32>
  %repeated = memref.subview %open[0] [2] [0] : memref<?xf32> to memref<2xf32, strided<[0]>>
  %r = memref.load %repeated[%one] : memref<2xf32, strided<[0]>>
  return %r : f32
}
