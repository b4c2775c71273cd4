// Upstream crashes: casts any scalar constant to IntegerAttr. Seen with llvm.mlir.poison,
// llvm.mlir.undef and an opaque emitc.constant.
// Symptom: a crash.
func.func @f() -> f32 {
  %a = llvm.mlir.poison : i32
  %r = arith.bitcast %a : i32 to f32
  return %r : f32
}
