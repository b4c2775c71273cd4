// Upstream drops a subview that reverses the memref. An affine-map layout with symbols is taken for a
// static layout.
// Symptom: a wrong result.
#any = affine_map<(i)[o, s] -> (i * s + o)>
func.func @f(%m: memref<4xi32, #any>) -> i32 {
  %c0 = arith.constant 0 : index
  %s = memref.subview %m[3] [4] [-1] : memref<4xi32, #any> to memref<4xi32, #any>
  %x = memref.load %s[%c0] : memref<4xi32, #any>
  return %x : i32
}
