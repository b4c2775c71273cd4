// 1000 is clamped to 127 on the way, and 16777217 is rounded to a float.
// Symptom: a wrong result.
// Keeps: quant.dcast %0
// Keeps: quant.qcast %0 : f32
// Keeps: quant.qcast %0 : f16

func.func @quant_dequantize_quantized(%x: f32) -> f32 {
  %q = quant.qcast %x : f32 to !quant.uniform<i8:f32, 1.0>
  %r = quant.dcast %q : !quant.uniform<i8:f32, 1.0> to f32
  return %r : f32
}

func.func @quant_quantize_dequantized(%x: !quant.uniform<i32:f32, 1.0>) -> !quant.uniform<i32:f32, 1.0> {
  %r = quant.dcast %x : !quant.uniform<i32:f32, 1.0> to f32
  %q = quant.qcast %r : f32 to !quant.uniform<i32:f32, 1.0>
  return %q : !quant.uniform<i32:f32, 1.0>
}

// 100 * 1000 is infinite in an f16.
func.func @scale_overflows(%x: !quant.uniform<i8:f16, 1000.0>) -> !quant.uniform<i8:f16, 1000.0> {
  %r = quant.dcast %x : !quant.uniform<i8:f16, 1000.0> to f16
  %q = quant.qcast %r : f16 to !quant.uniform<i8:f16, 1000.0>
  return %q : !quant.uniform<i8:f16, 1000.0>
}
