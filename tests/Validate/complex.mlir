// Upstream's expansion into real arithmetic agrees with our semantics, and a slip in it shows.
// RUN: mlir-ext-check %s --pipeline='builtin.module(convert-complex-to-standard, convert-to-llvm)'
// RUN: not mlir-ext-check %s --load-plugin=%S/../tools/libPlantedFault.so \
// RUN:   --pipeline='builtin.module(convert-complex-to-standard, planted-slip{kind=swap op=arith.subf})' | FileCheck %s
// CHECK: pass planted-slip changes what @arithmetic does

!c = complex<f32>
func.func @arithmetic(%a: !c, %b: !c) -> (!c, !c, !c, !c, i1) {
  %mul = complex.mul %a, %b : !c
  %div = complex.div %a, %b : !c
  %add = complex.add %a, %b : !c
  %sub = complex.sub %a, %b : !c
  %eq = complex.eq %a, %b : !c
  return %mul, %div, %add, %sub, %eq : !c, !c, !c, !c, i1
}
func.func @functions(%a: !c) -> (!c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, f32, f32) {
  %exp = complex.exp %a : !c
  %expm1 = complex.expm1 %a : !c
  %log = complex.log %a : !c
  %log1p = complex.log1p %a : !c
  %sqrt = complex.sqrt %a : !c
  %rsqrt = complex.rsqrt %a : !c
  %sign = complex.sign %a : !c
  %sin = complex.sin %a : !c
  %cos = complex.cos %a : !c
  %tanh = complex.tanh %a : !c
  %neg = complex.neg %a : !c
  %conj = complex.conj %a : !c
  %abs = complex.abs %a : !c
  %angle = complex.angle %a : !c
  return %exp, %expm1, %log, %log1p, %sqrt, %rsqrt, %sign, %sin, %cos, %tanh, %neg, %conj, %abs, %angle
      : !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, !c, f32, f32
}
