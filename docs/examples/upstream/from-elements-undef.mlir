// Upstream passes #llvm.undef to DenseElementsAttr::get and crashes. emitc.constant with an opaque
// value does the same.
// Symptom: a crash.
func.func @f() -> vector<2xi32> {
  %a = llvm.mlir.undef : i32
  %b = arith.constant 5 : i32
  %r = vector.from_elements %a, %b : vector<2xi32>
  return %r : vector<2xi32>
}
