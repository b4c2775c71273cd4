// .
// Symptom: a wrong result.
func.func @f(%t: tensor<?xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %p = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : i32
  } : tensor<?xi32> to tensor<?xi32>
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %fits = arith.cmpi eq, %n, %c6 : index
  %r = scf.if %fits -> i32 {
    %s = tensor.cast %p : tensor<?xi32> to tensor<8xi32>
    %x = func.call @use(%s) : (tensor<8xi32>) -> i32
    scf.yield %x : i32
  } else {
    scf.yield %v : i32
  }
  return %r : i32
}
func.func private @use(tensor<8xi32>) -> i32
