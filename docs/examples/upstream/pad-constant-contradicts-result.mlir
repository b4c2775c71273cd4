// Upstream makes the paddings static although 2 + 1 is not 8, which does not verify.
// Symptom: invalid IR.
func.func private @use(tensor<8x?xi32>)
func.func @pad_constant_contradicts_result(%run: i1, %t: tensor<2x2xi32>, %v: i32) {
  %c1 = arith.constant 1 : index
  scf.if %run {
    %p = tensor.pad %t low[%c1, %c1] high[0, 0] {
    ^bb0(%i: index, %j: index):
      tensor.yield %v : i32
    } : tensor<2x2xi32> to tensor<8x?xi32>
    func.call @use(%p) : (tensor<8x?xi32>) -> ()
  }
  return
}

// Upstream makes tensor<-3xi32>, which does not parse again.
func.func private @use1(tensor<?xi32>)
func.func @pad_negative_size(%run: i1, %t: tensor<2xi32>, %v: i32) {
  %cm5 = arith.constant -5 : index
  scf.if %run {
    %p = tensor.pad %t low[%cm5] high[0] {
    ^bb0(%i: index):
      tensor.yield %v : i32
    } : tensor<2xi32> to tensor<?xi32>
    func.call @use1(%p) : (tensor<?xi32>) -> ()
  }
  return
}
