// Upstream casts 2 elements to 8, which does not verify.
// Symptom: invalid IR.
func.func private @use(tensor<8xi32>)
func.func @f(%run: i1, %t: tensor<2xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  scf.if %run {
    %p = tensor.pad %t low[0] high[%c0] {
    ^bb0(%i: index):
      tensor.yield %v : i32
    } : tensor<2xi32> to tensor<8xi32>
    func.call @use(%p) : (tensor<8xi32>) -> ()
  }
  return
}
