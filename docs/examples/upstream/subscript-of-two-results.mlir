// Upstream composes the subscript into `%digits#0 * 7 + %digits#1`, which its parser rejects.
// Symptom: invalid IR.
func.func @f(%n: index, %m: memref<?xi32>) -> i32 {
  %digits:2 = affine.delinearize_index %n into (4, 5) : index, index
  %at = affine.apply affine_map<()[row, column] -> (row * 7 + column)>()[%digits#0, %digits#1]
  %r = affine.load %m[%at] : memref<?xi32>
  return %r : i32
}
