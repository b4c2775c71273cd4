// Upstream clones the load in the body to the extract, past a store: returns the new value, not the
// old one.
// Symptom: a wrong result.
func.func @f(%m: memref<4xi32>, %v: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %t = tensor.generate {
  ^bb0(%i: index):
    %x = memref.load %m[%i] : memref<4xi32>
    tensor.yield %x : i32
  } : tensor<4xi32>
  memref.store %v, %m[%c1] : memref<4xi32>
  %r = tensor.extract %t[%c1] : tensor<4xi32>
  return %r : i32
}
