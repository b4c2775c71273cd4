// Upstream infers 4 elements for a pad declared with 8, which does not verify. With low[-5] and a
// dynamic result it makes tensor<-3xi32>.
// Symptom: invalid IR.
func.func private @use(tensor<8xi32>)
func.func @pad_of_cast_contradicts_result(%run: i1, %t: tensor<2xi32>, %v: i32) {
  scf.if %run {
    %d = tensor.cast %t : tensor<2xi32> to tensor<?xi32>
    %p = tensor.pad %d low[1] high[1] {
    ^bb0(%i: index):
      tensor.yield %v : i32
    } : tensor<?xi32> to tensor<8xi32>
    func.call @use(%p) : (tensor<8xi32>) -> ()
  }
  return
}

// Upstream makes a tensor.dim of a rank-0 tensor, which does not verify.
func.func private @use1(index)
func.func @dim_of_cast_of_rank_zero(%run: i1, %t: tensor<i32>, %i: index) {
  scf.if %run {
    %a = tensor.cast %t : tensor<i32> to tensor<*xi32>
    %b = tensor.dim %a, %i : tensor<*xi32>
    func.call @use1(%b) : (index) -> ()
  }
  return
}
