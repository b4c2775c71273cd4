// Upstream replaces two roundings by one. 16842753 gives 16777216 through f32, but 16908288 directly.
// Symptom: a wrong result.
func.func @f(%x: i32) -> bf16 attributes {ext.inputs = [array<i64: 16842753>]} {
  %t = arith.sitofp %x : i32 to f32
  %r = arith.truncf %t : f32 to bf16
  return %r : bf16
}
