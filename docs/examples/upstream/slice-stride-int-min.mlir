// Upstream crashes: the constant INT64_MIN becomes a static stride, where it means 'dynamic'.
// Symptom: a crash.
func.func @slice_stride_int_min(%t: tensor<8xi32>) -> tensor<1xi32> {
  %p = arith.constant -9223372036854775808 : index
  %b = tensor.extract_slice %t[0] [1] [%p] : tensor<8xi32> to tensor<1xi32>
  return %b : tensor<1xi32>
}

// Upstream dereferences an empty optional for the poison offset: here the offset becomes a stray
// number (2), and a debug build asserts.
func.func private @use1(tensor<2xi32>)
func.func @slice_poison_operand(%run: i1, %t: tensor<8xi32>) {
  %p = ub.poison : index
  scf.if %run {
    %b = tensor.extract_slice %t[%p] [2] [1] : tensor<8xi32> to tensor<2xi32>
    func.call @use1(%b) : (tensor<2xi32>) -> ()
  }
  return
}
