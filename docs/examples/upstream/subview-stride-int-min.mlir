// With one element the stride plays no part, but upstream crashes on it.
// Symptom: a crash or invalid IR.
func.func @f(%m: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %least = arith.constant -9223372036854775808 : index
  %one = memref.subview %m[0] [1] [%least] : memref<4xi32> to memref<1xi32, strided<[?]>>
  %v = memref.load %one[%c0] : memref<1xi32, strided<[?]>>
  return %v : i32
}
