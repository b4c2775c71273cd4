// Upstream builds arith.addi on si32, which does not verify.
// Symptom: invalid IR.
func.func @reduction_signed_element(%v: vector<1xsi32>, %acc: si32) -> si32 {
  %r = vector.reduction <add>, %v, %acc : vector<1xsi32> into si32
  return %r : si32
}

// Upstream builds arith.addi on ui8, which does not verify.
func.func @multi_reduction_signed_element(%v: vector<3x1xui8>, %acc: vector<3xui8>) -> vector<3xui8> {
  %r = vector.multi_reduction <add>, %v, %acc [1] : vector<3x1xui8> to vector<3xui8>
  return %r : vector<3xui8>
}
