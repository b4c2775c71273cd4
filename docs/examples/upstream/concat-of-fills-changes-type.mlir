// Upstream replaces the tensor<8xi32> by a tensor<?xi32>, which does not verify. A result less static
// than the inputs (2 and 3 to ?) fails likewise.
// Symptom: invalid IR.
func.func @concat_of_fills_changes_type(%v: i32, %a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<8xi32> {
  %x = linalg.fill ins(%v : i32) outs(%a : tensor<?xi32>) -> tensor<?xi32>
  %y = linalg.fill ins(%v : i32) outs(%b : tensor<?xi32>) -> tensor<?xi32>
  %r = tensor.concat dim(0) %x, %y : (tensor<?xi32>, tensor<?xi32>) -> tensor<8xi32>
  return %r : tensor<8xi32>
}

// Upstream makes a tensor.empty and a fill of tensor<-3xi32>, which do not verify.
func.func private @use1(tensor<?xi32>)
func.func @pad_of_fill_negative_size(%run: i1, %t: tensor<2xi32>, %v: i32) {
  %cm5 = arith.constant -5 : index
  scf.if %run {
    %f = linalg.fill ins(%v : i32) outs(%t : tensor<2xi32>) -> tensor<2xi32>
    %p = tensor.pad %f low[%cm5] high[0] {
    ^bb0(%i: index):
      tensor.yield %v : i32
    } : tensor<2xi32> to tensor<?xi32>
    func.call @use1(%p) : (tensor<?xi32>) -> ()
  }
  return
}
