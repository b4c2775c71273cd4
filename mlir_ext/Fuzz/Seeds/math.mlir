// Ops of the math dialect on constants: scalars, splats and lists of elements.

func.func @trigonometric_of_scalar() -> (f32, f32, f32, f32) {
  %c = arith.constant 0.625 : f32
  %sin = math.sin %c : f32
  %cos = math.cos %c : f32
  %tan = math.tan %c : f32
  %atan = math.atan %c : f32
  return %sin, %cos, %tan, %atan : f32, f32, f32, f32
}

func.func @trigonometric_of_splat() -> (vector<4xf64>, vector<4xf64>, vector<4xf64>, vector<4xf64>) {
  %c = arith.constant dense<0.625> : vector<4xf64>
  %sin = math.sin %c : vector<4xf64>
  %cos = math.cos %c : vector<4xf64>
  %tan = math.tan %c : vector<4xf64>
  %atan = math.atan %c : vector<4xf64>
  return %sin, %cos, %tan, %atan : vector<4xf64>, vector<4xf64>, vector<4xf64>, vector<4xf64>
}

func.func @trigonometric_of_elements() -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %c = arith.constant dense<[0.625, 1.25]> : tensor<2xf32>
  %sin = math.sin %c : tensor<2xf32>
  %cos = math.cos %c : tensor<2xf32>
  %tan = math.tan %c : tensor<2xf32>
  %atan = math.atan %c : tensor<2xf32>
  return %sin, %cos, %tan, %atan : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

func.func @inverse_trigonometric_of_scalar() -> (f32, f32, f32) {
  %c = arith.constant 0.375 : f32
  %asin = math.asin %c : f32
  %acos = math.acos %c : f32
  %atanh = math.atanh %c : f32
  return %asin, %acos, %atanh : f32, f32, f32
}

func.func @inverse_trigonometric_of_splat() -> (vector<4xf64>, vector<4xf64>, vector<4xf64>) {
  %c = arith.constant dense<0.375> : vector<4xf64>
  %asin = math.asin %c : vector<4xf64>
  %acos = math.acos %c : vector<4xf64>
  %atanh = math.atanh %c : vector<4xf64>
  return %asin, %acos, %atanh : vector<4xf64>, vector<4xf64>, vector<4xf64>
}

func.func @inverse_trigonometric_of_elements() -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %c = arith.constant dense<[0.375, 0.75]> : tensor<2xf32>
  %asin = math.asin %c : tensor<2xf32>
  %acos = math.acos %c : tensor<2xf32>
  %atanh = math.atanh %c : tensor<2xf32>
  return %asin, %acos, %atanh : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

func.func @hyperbolic_of_scalar() -> (f32, f32, f32, f32, f32) {
  %c = arith.constant 1.75 : f32
  %sinh = math.sinh %c : f32
  %cosh = math.cosh %c : f32
  %tanh = math.tanh %c : f32
  %asinh = math.asinh %c : f32
  %acosh = math.acosh %c : f32
  return %sinh, %cosh, %tanh, %asinh, %acosh : f32, f32, f32, f32, f32
}

func.func @hyperbolic_of_splat() -> (vector<4xf64>, vector<4xf64>, vector<4xf64>, vector<4xf64>, vector<4xf64>) {
  %c = arith.constant dense<1.75> : vector<4xf64>
  %sinh = math.sinh %c : vector<4xf64>
  %cosh = math.cosh %c : vector<4xf64>
  %tanh = math.tanh %c : vector<4xf64>
  %asinh = math.asinh %c : vector<4xf64>
  %acosh = math.acosh %c : vector<4xf64>
  return %sinh, %cosh, %tanh, %asinh, %acosh : vector<4xf64>, vector<4xf64>, vector<4xf64>, vector<4xf64>, vector<4xf64>
}

func.func @hyperbolic_of_elements() -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %c = arith.constant dense<[1.75, 3.5]> : tensor<2xf32>
  %sinh = math.sinh %c : tensor<2xf32>
  %cosh = math.cosh %c : tensor<2xf32>
  %tanh = math.tanh %c : tensor<2xf32>
  %asinh = math.asinh %c : tensor<2xf32>
  %acosh = math.acosh %c : tensor<2xf32>
  return %sinh, %cosh, %tanh, %asinh, %acosh : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

func.func @exponential_of_scalar() -> (f32, f32, f32, f32, f32) {
  %c = arith.constant -1.25 : f32
  %exp = math.exp %c : f32
  %exp2 = math.exp2 %c : f32
  %expm1 = math.expm1 %c : f32
  %erf = math.erf %c : f32
  %erfc = math.erfc %c : f32
  return %exp, %exp2, %expm1, %erf, %erfc : f32, f32, f32, f32, f32
}

func.func @exponential_of_splat() -> (vector<4xf64>, vector<4xf64>, vector<4xf64>, vector<4xf64>, vector<4xf64>) {
  %c = arith.constant dense<-1.25> : vector<4xf64>
  %exp = math.exp %c : vector<4xf64>
  %exp2 = math.exp2 %c : vector<4xf64>
  %expm1 = math.expm1 %c : vector<4xf64>
  %erf = math.erf %c : vector<4xf64>
  %erfc = math.erfc %c : vector<4xf64>
  return %exp, %exp2, %expm1, %erf, %erfc : vector<4xf64>, vector<4xf64>, vector<4xf64>, vector<4xf64>, vector<4xf64>
}

func.func @exponential_of_elements() -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %c = arith.constant dense<[-1.25, -2.5]> : tensor<2xf32>
  %exp = math.exp %c : tensor<2xf32>
  %exp2 = math.exp2 %c : tensor<2xf32>
  %expm1 = math.expm1 %c : tensor<2xf32>
  %erf = math.erf %c : tensor<2xf32>
  %erfc = math.erfc %c : tensor<2xf32>
  return %exp, %exp2, %expm1, %erf, %erfc : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

func.func @logarithm_of_scalar() -> (f32, f32, f32, f32, f32) {
  %c = arith.constant 6.5 : f32
  %log = math.log %c : f32
  %log2 = math.log2 %c : f32
  %log10 = math.log10 %c : f32
  %log1p = math.log1p %c : f32
  %sqrt = math.sqrt %c : f32
  return %log, %log2, %log10, %log1p, %sqrt : f32, f32, f32, f32, f32
}

func.func @logarithm_of_splat() -> (vector<4xf64>, vector<4xf64>, vector<4xf64>, vector<4xf64>, vector<4xf64>) {
  %c = arith.constant dense<6.5> : vector<4xf64>
  %log = math.log %c : vector<4xf64>
  %log2 = math.log2 %c : vector<4xf64>
  %log10 = math.log10 %c : vector<4xf64>
  %log1p = math.log1p %c : vector<4xf64>
  %sqrt = math.sqrt %c : vector<4xf64>
  return %log, %log2, %log10, %log1p, %sqrt : vector<4xf64>, vector<4xf64>, vector<4xf64>, vector<4xf64>, vector<4xf64>
}

func.func @logarithm_of_elements() -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %c = arith.constant dense<[6.5, 13.0]> : tensor<2xf32>
  %log = math.log %c : tensor<2xf32>
  %log2 = math.log2 %c : tensor<2xf32>
  %log10 = math.log10 %c : tensor<2xf32>
  %log1p = math.log1p %c : tensor<2xf32>
  %sqrt = math.sqrt %c : tensor<2xf32>
  return %log, %log2, %log10, %log1p, %sqrt : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

func.func @rounding_of_scalar() -> (f32, f32, f32, f32, f32, f32) {
  %c = arith.constant -2.5 : f32
  %ceil = math.ceil %c : f32
  %floor = math.floor %c : f32
  %round = math.round %c : f32
  %roundeven = math.roundeven %c : f32
  %trunc = math.trunc %c : f32
  %absf = math.absf %c : f32
  return %ceil, %floor, %round, %roundeven, %trunc, %absf : f32, f32, f32, f32, f32, f32
}

func.func @rounding_of_splat() -> (vector<4xf64>, vector<4xf64>, vector<4xf64>, vector<4xf64>, vector<4xf64>, vector<4xf64>) {
  %c = arith.constant dense<-2.5> : vector<4xf64>
  %ceil = math.ceil %c : vector<4xf64>
  %floor = math.floor %c : vector<4xf64>
  %round = math.round %c : vector<4xf64>
  %roundeven = math.roundeven %c : vector<4xf64>
  %trunc = math.trunc %c : vector<4xf64>
  %absf = math.absf %c : vector<4xf64>
  return %ceil, %floor, %round, %roundeven, %trunc, %absf : vector<4xf64>, vector<4xf64>, vector<4xf64>, vector<4xf64>, vector<4xf64>, vector<4xf64>
}

func.func @rounding_of_elements() -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %c = arith.constant dense<[-2.5, -5.0]> : tensor<2xf32>
  %ceil = math.ceil %c : tensor<2xf32>
  %floor = math.floor %c : tensor<2xf32>
  %round = math.round %c : tensor<2xf32>
  %roundeven = math.roundeven %c : tensor<2xf32>
  %trunc = math.trunc %c : tensor<2xf32>
  %absf = math.absf %c : tensor<2xf32>
  return %ceil, %floor, %round, %roundeven, %trunc, %absf : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

func.func @rounding_of_half_float() -> (f16, f16, f16, f16) {
  %c = arith.constant 3.5 : f16
  %ceil = math.ceil %c : f16
  %floor = math.floor %c : f16
  %roundeven = math.roundeven %c : f16
  %absf = math.absf %c : f16
  return %ceil, %floor, %roundeven, %absf : f16, f16, f16, f16
}

func.func @rounding_of_ties() -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %c = arith.constant dense<[-0.0, 0.5, -0.5, 8388607.5]> : tensor<4xf32>
  %ceil = math.ceil %c : tensor<4xf32>
  %floor = math.floor %c : tensor<4xf32>
  %round = math.round %c : tensor<4xf32>
  %roundeven = math.roundeven %c : tensor<4xf32>
  %trunc = math.trunc %c : tensor<4xf32>
  return %ceil, %floor, %round, %roundeven, %trunc : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

func.func @binary_of_scalar() -> (f32, f32, f32) {
  %a = arith.constant 2.25 : f32
  %b = arith.constant -1.5 : f32
  %atan2 = math.atan2 %a, %b : f32
  %powf = math.powf %a, %b : f32
  %copysign = math.copysign %a, %b : f32
  return %atan2, %powf, %copysign : f32, f32, f32
}

func.func @binary_of_splat() -> (vector<4xf64>, vector<4xf64>, vector<4xf64>) {
  %a = arith.constant dense<2.25> : vector<4xf64>
  %b = arith.constant dense<-1.5> : vector<4xf64>
  %atan2 = math.atan2 %a, %b : vector<4xf64>
  %powf = math.powf %a, %b : vector<4xf64>
  %copysign = math.copysign %a, %b : vector<4xf64>
  return %atan2, %powf, %copysign : vector<4xf64>, vector<4xf64>, vector<4xf64>
}

func.func @binary_of_elements() -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %a = arith.constant dense<[2.25, 0.5]> : tensor<2xf32>
  %b = arith.constant dense<[-1.5, 3.0]> : tensor<2xf32>
  %atan2 = math.atan2 %a, %b : tensor<2xf32>
  %powf = math.powf %a, %b : tensor<2xf32>
  %copysign = math.copysign %a, %b : tensor<2xf32>
  return %atan2, %powf, %copysign : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

func.func @classify_scalar() -> (i1, i1, i1, i1) {
  %c = arith.constant 1.5 : f32
  %isfinite = math.isfinite %c : f32
  %isinf = math.isinf %c : f32
  %isnan = math.isnan %c : f32
  %isnormal = math.isnormal %c : f32
  return %isfinite, %isinf, %isnan, %isnormal : i1, i1, i1, i1
}

func.func @classify_splat() -> (vector<4xi1>, vector<4xi1>, vector<4xi1>, vector<4xi1>) {
  %c = arith.constant dense<0x7F800000> : vector<4xf32>
  %isfinite = math.isfinite %c : vector<4xf32>
  %isinf = math.isinf %c : vector<4xf32>
  %isnan = math.isnan %c : vector<4xf32>
  %isnormal = math.isnormal %c : vector<4xf32>
  return %isfinite, %isinf, %isnan, %isnormal : vector<4xi1>, vector<4xi1>, vector<4xi1>, vector<4xi1>
}

func.func @classify_tensor() -> (tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>) {
  %c = arith.constant dense<0x7FC00000> : tensor<2xf32>
  %isfinite = math.isfinite %c : tensor<2xf32>
  %isinf = math.isinf %c : tensor<2xf32>
  %isnan = math.isnan %c : tensor<2xf32>
  %isnormal = math.isnormal %c : tensor<2xf32>
  return %isfinite, %isinf, %isnan, %isnormal : tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>
}

func.func @integer_of_scalar() -> (i32, i32, i32, i32, i32) {
  %a = arith.constant -12 : i32
  %b = arith.constant 3 : i32
  %absi = math.absi %a : i32
  %ctlz = math.ctlz %a : i32
  %cttz = math.cttz %a : i32
  %ctpop = math.ctpop %a : i32
  %power = math.ipowi %a, %b : i32
  return %absi, %ctlz, %cttz, %ctpop, %power : i32, i32, i32, i32, i32
}

func.func @integer_of_splat() -> (vector<4xi16>, vector<4xi16>, vector<4xi16>, vector<4xi16>, vector<4xi16>) {
  %a = arith.constant dense<6> : vector<4xi16>
  %b = arith.constant dense<5> : vector<4xi16>
  %absi = math.absi %a : vector<4xi16>
  %ctlz = math.ctlz %a : vector<4xi16>
  %cttz = math.cttz %a : vector<4xi16>
  %ctpop = math.ctpop %a : vector<4xi16>
  %power = math.ipowi %a, %b : vector<4xi16>
  return %absi, %ctlz, %cttz, %ctpop, %power : vector<4xi16>, vector<4xi16>, vector<4xi16>, vector<4xi16>, vector<4xi16>
}

func.func @integer_of_elements() -> (tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>) {
  %a = arith.constant dense<[0, -7, 40]> : tensor<3xi8>
  %b = arith.constant dense<[2, 0, 1]> : tensor<3xi8>
  %absi = math.absi %a : tensor<3xi8>
  %ctlz = math.ctlz %a : tensor<3xi8>
  %cttz = math.cttz %a : tensor<3xi8>
  %ctpop = math.ctpop %a : tensor<3xi8>
  %power = math.ipowi %a, %b : tensor<3xi8>
  return %absi, %ctlz, %cttz, %ctpop, %power : tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>, tensor<3xi8>
}

func.func @negative_power() -> vector<4xi32> {
  %base = arith.constant dense<[1, -1, -1, 5]> : vector<4xi32>
  %exponent = arith.constant dense<[-3, -3, -4, -2]> : vector<4xi32>
  %r = math.ipowi %base, %exponent : vector<4xi32>
  return %r : vector<4xi32>
}
