// Upstream merges two bitcasts into one from 4 elements to 5, which does not verify.
// Symptom: invalid IR.
func.func private @use(tensor<5xui32>)
func.func @bitcast_chain_contradicts(%run: i1, %t: tensor<4xi32>) {
  scf.if %run {
    %a = tensor.bitcast %t : tensor<4xi32> to tensor<?xf32>
    %b = tensor.bitcast %a : tensor<?xf32> to tensor<5xui32>
    func.call @use(%b) : (tensor<5xui32>) -> ()
  }
  return
}

// Upstream writes the cast's static size into the slice, which then runs out of bounds and does not
// verify.
func.func private @use1(tensor<3xi32>)
func.func @tensor_cast_of_slice_out_of_bounds(%run: i1, %t: tensor<4xi32>, %n: index) {
  scf.if %run {
    %a = tensor.extract_slice %t[2] [%n] [1] : tensor<4xi32> to tensor<?xi32>
    %b = tensor.cast %a : tensor<?xi32> to tensor<3xi32>
    func.call @use1(%b) : (tensor<3xi32>) -> ()
  }
  return
}

// Upstream skips the inner reshape and so reshapes 4 elements to 2x3, which does not verify.
func.func private @use2(tensor<2x3xi32>)
func.func @reshape_chain_contradicts(%run: i1, %t: tensor<4xi32>, %s: tensor<1xindex>, %u: tensor<2xindex>) {
  scf.if %run {
    %a = tensor.reshape %t(%s) : (tensor<4xi32>, tensor<1xindex>) -> tensor<?xi32>
    %b = tensor.reshape %a(%u) : (tensor<?xi32>, tensor<2xindex>) -> tensor<2x3xi32>
    func.call @use2(%b) : (tensor<2x3xi32>) -> ()
  }
  return
}
