// Inputs on which the folders and canonicalization patterns of the tosa dialect fire.

func.func @add_sub_integer_zero(%x: tensor<2x3xi32>) -> (tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>) {
  %zero = "tosa.const"() <{values = dense<0> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %a = tosa.add %x, %zero : (tensor<2x3xi32>, tensor<1x1xi32>) -> tensor<2x3xi32>
  %b = tosa.add %zero, %x : (tensor<1x1xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %c = tosa.sub %x, %zero : (tensor<2x3xi32>, tensor<1x1xi32>) -> tensor<2x3xi32>
  return %a, %b, %c : tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>
}

func.func @add_sub_float_zero(%x: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) {
  %minus = "tosa.const"() <{values = dense<-0.0> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %plus = "tosa.const"() <{values = dense<0.0> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %a = tosa.add %x, %minus : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %b = tosa.add %minus, %x : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %c = tosa.sub %x, %plus : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %a, %b, %c : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @add_sub_integer_splats() -> (tensor<2x3xi32>, tensor<2x3xi32>) {
  %l = "tosa.const"() <{values = dense<17> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %r = "tosa.const"() <{values = dense<-5> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
  %a = tosa.add %l, %r : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
  %b = tosa.sub %l, %r : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
  return %a, %b : tensor<2x3xi32>, tensor<2x3xi32>
}

func.func @compare_integer_splats() -> (tensor<2x3xi1>, tensor<2x3xi1>, tensor<2x3xi1>) {
  %l = "tosa.const"() <{values = dense<17> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %r = "tosa.const"() <{values = dense<-5> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
  %a = tosa.equal %l, %r : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<2x3xi1>
  %b = tosa.greater %l, %r : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<2x3xi1>
  %c = tosa.greater_equal %l, %r : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<2x3xi1>
  return %a, %b, %c : tensor<2x3xi1>, tensor<2x3xi1>, tensor<2x3xi1>
}

func.func @mul_integer_splats() -> tensor<2x3xi32> {
  %l = "tosa.const"() <{values = dense<17> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %r = "tosa.const"() <{values = dense<-5> : tensor<1x3xi32>}> : () -> tensor<1x3xi32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.mul %l, %r, %shift : (tensor<2x1xi32>, tensor<1x3xi32>, tensor<1xi8>) -> tensor<2x3xi32>
  return %a : tensor<2x3xi32>
}

func.func @add_sub_float_splats() -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %l = "tosa.const"() <{values = dense<2.5> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
  %r = "tosa.const"() <{values = dense<-0.75> : tensor<1x3xf32>}> : () -> tensor<1x3xf32>
  %a = tosa.add %l, %r : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  %b = tosa.sub %l, %r : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %a, %b : tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @compare_float_splats() -> (tensor<2x3xi1>, tensor<2x3xi1>, tensor<2x3xi1>) {
  %l = "tosa.const"() <{values = dense<2.5> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
  %r = "tosa.const"() <{values = dense<-0.75> : tensor<1x3xf32>}> : () -> tensor<1x3xf32>
  %a = tosa.equal %l, %r : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xi1>
  %b = tosa.greater %l, %r : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xi1>
  %c = tosa.greater_equal %l, %r : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xi1>
  return %a, %b, %c : tensor<2x3xi1>, tensor<2x3xi1>, tensor<2x3xi1>
}

func.func @mul_float_splats() -> tensor<2x3xf32> {
  %l = "tosa.const"() <{values = dense<2.5> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
  %r = "tosa.const"() <{values = dense<-0.75> : tensor<1x3xf32>}> : () -> tensor<1x3xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.mul %l, %r, %shift : (tensor<2x1xf32>, tensor<1x3xf32>, tensor<1xi8>) -> tensor<2x3xf32>
  return %a : tensor<2x3xf32>
}

func.func @arithmetic_on_lists() -> (tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi1>) {
  %l = "tosa.const"() <{values = dense<[4, -9, 6]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %r = "tosa.const"() <{values = dense<[2, 5, -6]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %a = tosa.add %l, %r : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  %b = tosa.sub %l, %r : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  %c = tosa.intdiv %l, %r : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  %d = tosa.greater %l, %r : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
  return %a, %b, %c, %d : tensor<3xi32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi1>
}

func.func @equal_to_itself(%x: tensor<2x3xi32>) -> tensor<2x3xi1> {
  %a = tosa.equal %x, %x : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi1>
  return %a : tensor<2x3xi1>
}

func.func @intdiv_identities(%x: tensor<2x3xi32>) -> (tensor<2x3xi32>, tensor<2x3xi32>) {
  %zero = "tosa.const"() <{values = dense<0> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %one = "tosa.const"() <{values = dense<1> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %a = tosa.intdiv %zero, %x : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %b = tosa.intdiv %x, %one : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  return %a, %b : tensor<2x3xi32>, tensor<2x3xi32>
}

func.func @intdiv_splats() -> tensor<2x3xi32> {
  %l = "tosa.const"() <{values = dense<-23> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %r = "tosa.const"() <{values = dense<4> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %a = tosa.intdiv %l, %r : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  return %a : tensor<2x3xi32>
}

func.func @mul_by_zero(%x: tensor<2x3xi32>) -> (tensor<2x3xi32>, tensor<2x3xi32>) {
  %zero = "tosa.const"() <{values = dense<0> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.mul %x, %zero, %shift : (tensor<2x3xi32>, tensor<1x1xi32>, tensor<1xi8>) -> tensor<2x3xi32>
  %b = tosa.mul %zero, %x, %shift : (tensor<1x1xi32>, tensor<2x3xi32>, tensor<1xi8>) -> tensor<2x3xi32>
  return %a, %b : tensor<2x3xi32>, tensor<2x3xi32>
}

func.func @mul_by_float_one(%x: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %one = "tosa.const"() <{values = dense<1.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.mul %x, %one, %shift : (tensor<2x3xf32>, tensor<1x1xf32>, tensor<1xi8>) -> tensor<2x3xf32>
  %b = tosa.mul %one, %x, %shift : (tensor<1x1xf32>, tensor<2x3xf32>, tensor<1xi8>) -> tensor<2x3xf32>
  return %a, %b : tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @mul_by_shifted_one(%x: tensor<2x3xi32>) -> (tensor<2x3xi32>, tensor<2x3xi32>) {
  %one = "tosa.const"() <{values = dense<8> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %shift = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.mul %x, %one, %shift : (tensor<2x3xi32>, tensor<2x3xi32>, tensor<1xi8>) -> tensor<2x3xi32>
  %b = tosa.mul %one, %x, %shift : (tensor<2x3xi32>, tensor<2x3xi32>, tensor<1xi8>) -> tensor<2x3xi32>
  return %a, %b : tensor<2x3xi32>, tensor<2x3xi32>
}

func.func @mul_splats_with_shift() -> tensor<2x3xi32> {
  %l = "tosa.const"() <{values = dense<1001> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %r = "tosa.const"() <{values = dense<-77> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %shift = "tosa.const"() <{values = dense<4> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.mul %l, %r, %shift : (tensor<2x3xi32>, tensor<2x3xi32>, tensor<1xi8>) -> tensor<2x3xi32>
  return %a : tensor<2x3xi32>
}

func.func @mul_widens(%x: tensor<4xi16>) -> tensor<4xi32> {
  %three = "tosa.const"() <{values = dense<3> : tensor<4xi16>}> : () -> tensor<4xi16>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.mul %x, %three, %shift : (tensor<4xi16>, tensor<4xi16>, tensor<1xi8>) -> tensor<4xi32>
  return %a : tensor<4xi32>
}

func.func @reciprocal_splat() -> tensor<2x3xf32> {
  %c = "tosa.const"() <{values = dense<8.0> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %a = tosa.reciprocal %c : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %a : tensor<2x3xf32>
}

func.func @abs_twice(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %a = tosa.abs %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %b = tosa.abs %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %b : tensor<2x3xf32>
}

func.func @negate_integer_twice(%x: tensor<4xi32>) -> tensor<4xi32> {
  %zp = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %a = tosa.negate %x, %zp, %zp : (tensor<4xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
  %b = tosa.negate %a, %zp, %zp : (tensor<4xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
  return %b : tensor<4xi32>
}

func.func @negate_float_twice(%x: tensor<4xf32>) -> tensor<4xf32> {
  %zp = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.negate %x, %zp, %zp : (tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4xf32>
  %b = tosa.negate %a, %zp, %zp : (tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4xf32>
  return %b : tensor<4xf32>
}

func.func @exp_of_log(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %a = tosa.log %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %b = tosa.exp %a : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %b : tensor<2x3xf32>
}

func.func @cast_to_same_type(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %a = tosa.cast %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %a : tensor<2x3xf32>
}

func.func @cast_float_splat() -> (tensor<4xf16>, tensor<4xbf16>, tensor<4xi8>) {
  %c = "tosa.const"() <{values = dense<-6.5> : tensor<4xf32>}> : () -> tensor<4xf32>
  %a = tosa.cast %c : (tensor<4xf32>) -> tensor<4xf16>
  %b = tosa.cast %c : (tensor<4xf32>) -> tensor<4xbf16>
  %d = tosa.cast %c : (tensor<4xf32>) -> tensor<4xi8>
  return %a, %b, %d : tensor<4xf16>, tensor<4xbf16>, tensor<4xi8>
}

func.func @cast_integer_splat() -> (tensor<4xf32>, tensor<4xi8>, tensor<4xi32>, tensor<4xi1>) {
  %c = "tosa.const"() <{values = dense<-301> : tensor<4xi16>}> : () -> tensor<4xi16>
  %a = tosa.cast %c : (tensor<4xi16>) -> tensor<4xf32>
  %b = tosa.cast %c : (tensor<4xi16>) -> tensor<4xi8>
  %d = tosa.cast %c : (tensor<4xi16>) -> tensor<4xi32>
  %e = tosa.cast %c : (tensor<4xi16>) -> tensor<4xi1>
  return %a, %b, %d, %e : tensor<4xf32>, tensor<4xi8>, tensor<4xi32>, tensor<4xi1>
}

func.func @cast_unsigned_and_bool_splats() -> (tensor<4xi32>, tensor<4xf32>, tensor<4xi8>) {
  %u = "tosa.const"() <{values = dense<200> : tensor<4xui8>}> : () -> tensor<4xui8>
  %t = "tosa.const"() <{values = dense<true> : tensor<4xi1>}> : () -> tensor<4xi1>
  %a = tosa.cast %u : (tensor<4xui8>) -> tensor<4xi32>
  %b = tosa.cast %u : (tensor<4xui8>) -> tensor<4xf32>
  %c = tosa.cast %t : (tensor<4xi1>) -> tensor<4xi8>
  return %a, %b, %c : tensor<4xi32>, tensor<4xf32>, tensor<4xi8>
}

func.func @select_identities(%p: tensor<2x3xi1>, %x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) {
  %yes = "tosa.const"() <{values = dense<true> : tensor<2x3xi1>}> : () -> tensor<2x3xi1>
  %no = "tosa.const"() <{values = dense<false> : tensor<2x3xi1>}> : () -> tensor<2x3xi1>
  %a = tosa.select %p, %x, %x : (tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %b = tosa.select %yes, %x, %y : (tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %c = tosa.select %no, %x, %y : (tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %a, %b, %c : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @select_on_negation(%p: tensor<2x3xi1>, %x: tensor<2x3xi32>, %y: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %n = tosa.logical_not %p : (tensor<2x3xi1>) -> tensor<2x3xi1>
  %a = tosa.select %n, %x, %y : (tensor<2x3xi1>, tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  return %a : tensor<2x3xi32>
}

func.func @clamp_to_whole_range(%x: tensor<4xf32>, %y: tensor<4xi8>, %z: tensor<4xui8>) -> (tensor<4xf32>, tensor<4xi8>, tensor<4xui8>) {
  %a = tosa.clamp %x {min_val = 0xFF800000 : f32, max_val = 0x7F800000 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  %b = tosa.clamp %y {min_val = -128 : i8, max_val = 127 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  %c = tosa.clamp %z {min_val = 0 : ui8, max_val = 255 : ui8} : (tensor<4xui8>) -> tensor<4xui8>
  return %a, %b, %c : tensor<4xf32>, tensor<4xi8>, tensor<4xui8>
}

func.func @clamp_float_twice(%x: tensor<4xf32>) -> tensor<4xf32> {
  %a = tosa.clamp %x {min_val = -3.0 : f32, max_val = 5.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  %b = tosa.clamp %a {min_val = -1.0 : f32, max_val = 9.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  return %b : tensor<4xf32>
}

func.func @clamp_integer_twice(%x: tensor<4xi8>) -> tensor<4xi8> {
  %a = tosa.clamp %x {min_val = -30 : i8, max_val = 50 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  %b = tosa.clamp %a {min_val = -10 : i8, max_val = 90 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  return %b : tensor<4xi8>
}

func.func @clamp_unsigned_twice(%x: tensor<4xui8>) -> tensor<4xui8> {
  %a = tosa.clamp %x {min_val = 10 : ui8, max_val = 200 : ui8} : (tensor<4xui8>) -> tensor<4xui8>
  %b = tosa.clamp %a {min_val = 40 : ui8, max_val = 250 : ui8} : (tensor<4xui8>) -> tensor<4xui8>
  return %b : tensor<4xui8>
}

func.func @clamp_quantized_twice(%x: tensor<4x!quant.uniform<i8:f32, 0.25:3>>) -> tensor<4x!quant.uniform<i8:f32, 0.25:3>> {
  %a = tosa.clamp %x {min_val = -30 : i8, max_val = 50 : i8} : (tensor<4x!quant.uniform<i8:f32, 0.25:3>>) -> tensor<4x!quant.uniform<i8:f32, 0.25:3>>
  %b = tosa.clamp %a {min_val = -10 : i8, max_val = 90 : i8} : (tensor<4x!quant.uniform<i8:f32, 0.25:3>>) -> tensor<4x!quant.uniform<i8:f32, 0.25:3>>
  return %b : tensor<4x!quant.uniform<i8:f32, 0.25:3>>
}

func.func @argmax_of_unit_axis(%x: tensor<3x1xf32>) -> tensor<3xi32> {
  %a = tosa.argmax %x {axis = 1 : i32} : (tensor<3x1xf32>) -> tensor<3xi32>
  return %a : tensor<3xi32>
}

func.func @reduce_numbers_on_unit_axis(%x: tensor<3x1xf32>, %y: tensor<1x3xi32>) -> (tensor<3x1xf32>, tensor<3x1xf32>, tensor<1x3xi32>, tensor<1x3xi32>) {
  %a = tosa.reduce_max %x {axis = 1 : i32} : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %b = tosa.reduce_product %x {axis = 1 : i32} : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %c = tosa.reduce_min %y {axis = 0 : i32} : (tensor<1x3xi32>) -> tensor<1x3xi32>
  %d = tosa.reduce_sum %y {axis = 0 : i32} : (tensor<1x3xi32>) -> tensor<1x3xi32>
  return %a, %b, %c, %d : tensor<3x1xf32>, tensor<3x1xf32>, tensor<1x3xi32>, tensor<1x3xi32>
}

func.func @reduce_bools_on_unit_axis(%x: tensor<3x1xi1>) -> (tensor<3x1xi1>, tensor<3x1xi1>) {
  %a = tosa.reduce_all %x {axis = 1 : i32} : (tensor<3x1xi1>) -> tensor<3x1xi1>
  %b = tosa.reduce_any %x {axis = 1 : i32} : (tensor<3x1xi1>) -> tensor<3x1xi1>
  return %a, %b : tensor<3x1xi1>, tensor<3x1xi1>
}

func.func @reshape_to_same_type(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %shape = tosa.const_shape {values = dense<[-1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a = tosa.reshape %x, %shape : (tensor<?x3xf32>, !tosa.shape<2>) -> tensor<?x3xf32>
  return %a : tensor<?x3xf32>
}

func.func @reshape_twice(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %flat = tosa.const_shape {values = dense<[6]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %tall = tosa.const_shape {values = dense<[3, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a = tosa.reshape %x, %flat : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<6xf32>
  %b = tosa.reshape %a, %tall : (tensor<6xf32>, !tosa.shape<2>) -> tensor<3x2xf32>
  return %b : tensor<3x2xf32>
}

func.func @reshape_constants() -> (tensor<3x2xf32>, tensor<3x2xi32>) {
  %splat = "tosa.const"() <{values = dense<1.5> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %list = "tosa.const"() <{values = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %shape = tosa.const_shape {values = dense<[3, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a = tosa.reshape %splat, %shape : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<3x2xf32>
  %b = tosa.reshape %list, %shape : (tensor<2x3xi32>, !tosa.shape<2>) -> tensor<3x2xi32>
  return %a, %b : tensor<3x2xf32>, tensor<3x2xi32>
}

func.func @reverse_identities(%x: tensor<1x3xf32>) -> (tensor<1x3xf32>, tensor<2x3xi32>) {
  %splat = "tosa.const"() <{values = dense<7> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %a = tosa.reverse %x {axis = 0 : i32} : (tensor<1x3xf32>) -> tensor<1x3xf32>
  %b = tosa.reverse %splat {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x3xi32>
  return %a, %b : tensor<1x3xf32>, tensor<2x3xi32>
}

func.func @tile_once(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %times = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a = tosa.tile %x, %times : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  return %a : tensor<2x3xf32>
}

func.func @pad_by_nothing(%x: tensor<2x3xf32>, %fill: tensor<1xf32>) -> tensor<2x3xf32> {
  %padding = tosa.const_shape {values = dense<[0, 0, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %a = tosa.pad %x, %padding, %fill : (tensor<2x3xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<2x3xf32>
  return %a : tensor<2x3xf32>
}

func.func @transpose_identities(%x: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<3x2xi32>) {
  %splat = "tosa.const"() <{values = dense<7> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %a = tosa.transpose %x {perms = array<i32: 0, 1>} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %b = tosa.transpose %splat {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  return %a, %b : tensor<2x3xf32>, tensor<3x2xi32>
}

func.func @transpose_twice(%x: tensor<2x3x4xf32>) -> tensor<3x2x4xf32> {
  %a = tosa.transpose %x {perms = array<i32: 1, 2, 0>} : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %b = tosa.transpose %a {perms = array<i32: 0, 2, 1>} : (tensor<3x4x2xf32>) -> tensor<3x2x4xf32>
  return %b : tensor<3x2x4xf32>
}

func.func @transpose_unit_dimension(%x: tensor<1x?x4xf32>) -> tensor<?x4x1xf32> {
  %a = tosa.transpose %x {perms = array<i32: 1, 2, 0>} : (tensor<1x?x4xf32>) -> tensor<?x4x1xf32>
  return %a : tensor<?x4x1xf32>
}

func.func @concat_one_input(%x: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<?x3xf32>) {
  %a = tosa.concat %x {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %b = tosa.concat %x {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<?x3xf32>
  return %a, %b : tensor<2x3xf32>, tensor<?x3xf32>
}

func.func @concat_nested(%x: tensor<2x3xf32>, %y: tensor<1x3xf32>) -> tensor<4x3xf32> {
  %a = tosa.concat %x, %y {axis = 0 : i32} : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<3x3xf32>
  %b = tosa.concat %y, %a {axis = 0 : i32} : (tensor<1x3xf32>, tensor<3x3xf32>) -> tensor<4x3xf32>
  return %b : tensor<4x3xf32>
}

func.func @slice_whole(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %start = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a = tosa.slice %x, %start, %size : (tensor<2x3xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x3xf32>
  return %a : tensor<2x3xf32>
}

func.func @slice_constants() -> (tensor<1x1xf32>, tensor<1x1xi32>) {
  %splat = "tosa.const"() <{values = dense<1.5> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %list = "tosa.const"() <{values = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %start = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a = tosa.slice %splat, %start, %size : (tensor<2x3xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1xf32>
  %b = tosa.slice %list, %start, %size : (tensor<2x3xi32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1xi32>
  return %a, %b : tensor<1x1xf32>, tensor<1x1xi32>
}

func.func @slice_of_concat(%x: tensor<2x3xf32>, %y: tensor<4x3xf32>) -> tensor<2x2xf32> {
  %start = tosa.const_shape {values = dense<[3, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a = tosa.concat %x, %y {axis = 0 : i32} : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<6x3xf32>
  %b = tosa.slice %a, %start, %size : (tensor<6x3xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x2xf32>
  return %b : tensor<2x2xf32>
}

func.func @slice_of_pad(%x: tensor<2x3xf32>, %fill: tensor<1xf32>) -> tensor<3x3xf32> {
  %padding = tosa.const_shape {values = dense<[2, 1, 1, 3]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %start = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[3, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a = tosa.pad %x, %padding, %fill : (tensor<2x3xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<5x7xf32>
  %b = tosa.slice %a, %start, %size : (tensor<5x7xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<3x3xf32>
  return %b : tensor<3x3xf32>
}

func.func @slice_of_dynamic_pad(%x: tensor<?x3xf32>, %fill: tensor<1xf32>) -> tensor<?x5xf32> {
  %padding = tosa.const_shape {values = dense<[1, 0, 1, 3]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %start = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[-1, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a = tosa.pad %x, %padding, %fill : (tensor<?x3xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<?x7xf32>
  %b = tosa.slice %a, %start, %size : (tensor<?x7xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x5xf32>
  return %b : tensor<?x5xf32>
}

func.func @slice_to_the_end(%x: tensor<4x5xf32>) -> tensor<2x3xf32> {
  %start = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[2, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a = tosa.slice %x, %start, %size : (tensor<4x5xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x3xf32>
  return %a : tensor<2x3xf32>
}

func.func @max_pool_of_one_pixel(%x: tensor<2x1x1x3xi8>) -> tensor<2x1x1x3xi8> {
  %a = tosa.max_pool2d %x {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<2x1x1x3xi8>) -> tensor<2x1x1x3xi8>
  return %a : tensor<2x1x1x3xi8>
}

func.func @max_pool_of_integer_pad(%x: tensor<1x3x3x2xi8>) -> tensor<1x3x3x2xi8> {
  %padding = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %lowest = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.pad %x, %padding, %lowest : (tensor<1x3x3x2xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x4x4x2xi8>
  %b = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xi8>) -> tensor<1x3x3x2xi8>
  return %b : tensor<1x3x3x2xi8>
}

func.func @max_pool_of_float_pad(%x: tensor<1x3x3x2xf32>) -> tensor<1x3x3x2xf32> {
  %padding = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %lowest = "tosa.const"() <{values = dense<0xFF7FFFFF> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.pad %x, %padding, %lowest : (tensor<1x3x3x2xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x4x4x2xf32>
  %b = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xf32>) -> tensor<1x3x3x2xf32>
  return %b : tensor<1x3x3x2xf32>
}

func.func @avg_pool_of_pad(%x: tensor<1x3x3x2xf32>) -> tensor<1x3x3x2xf32> {
  %padding = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a = tosa.pad %x, %padding, %zero : (tensor<1x3x3x2xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x4x4x2xf32>
  %b = tosa.avg_pool2d %a, %zero, %zero {acc_type = f32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x2xf32>
  return %b : tensor<1x3x3x2xf32>
}

func.func @conv2d_of_float_pad(%x: tensor<1x3x3x2xf32>, %bias: tensor<4xf32>) -> tensor<1x4x3x4xf32> {
  %padding = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %w = "tosa.const"() <{values = dense<0.5> : tensor<4x2x2x2xf32>}> : () -> tensor<4x2x2x2xf32>
  %a = tosa.pad %x, %padding, %zero : (tensor<1x3x3x2xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x4x4x2xf32>
  %b = tosa.conv2d %a, %w, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 1, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xf32>, tensor<4x2x2x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x3x4xf32>
  return %b : tensor<1x4x3x4xf32>
}

func.func @conv2d_of_integer_pad(%x: tensor<1x3x3x2xi8>, %w: tensor<4x2x2x2xi8>, %bias: tensor<4xi32>) -> tensor<1x3x3x4xi32> {
  %padding = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %zp = "tosa.const"() <{values = dense<-7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.pad %x, %padding, %zp : (tensor<1x3x3x2xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x4x4x2xi8>
  %b = tosa.conv2d %a, %w, %bias, %zp, %zp {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xi8>, tensor<4x2x2x2xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x3x4xi32>
  return %b : tensor<1x3x3x4xi32>
}

func.func @depthwise_conv2d_of_float_pad(%x: tensor<1x3x3x2xf32>, %bias: tensor<4xf32>) -> tensor<1x4x3x4xf32> {
  %padding = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %w = "tosa.const"() <{values = dense<0.5> : tensor<2x2x2x2xf32>}> : () -> tensor<2x2x2x2xf32>
  %a = tosa.pad %x, %padding, %zero : (tensor<1x3x3x2xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x4x4x2xf32>
  %b = tosa.depthwise_conv2d %a, %w, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 1, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xf32>, tensor<2x2x2x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x3x4xf32>
  return %b : tensor<1x4x3x4xf32>
}

func.func @depthwise_conv2d_of_integer_pad(%x: tensor<1x3x3x2xi8>, %w: tensor<2x2x2x2xi8>, %bias: tensor<4xi32>) -> tensor<1x3x3x4xi32> {
  %padding = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %zp = "tosa.const"() <{values = dense<-7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a = tosa.pad %x, %padding, %zp : (tensor<1x3x3x2xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x4x4x2xi8>
  %b = tosa.depthwise_conv2d %a, %w, %bias, %zp, %zp {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xi8>, tensor<2x2x2x2xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x3x4xi32>
  return %b : tensor<1x3x3x4xi32>
}

// -----

func.func @resize_to_same_size(%x: tensor<1x3x5x2xf32>) -> tensor<1x3x5x2xf32> {
  %scale = tosa.const_shape {values = dense<[2, 2, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a = tosa.resize %x, %scale, %none, %none {mode = NEAREST_NEIGHBOR} : (tensor<1x3x5x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x5x2xf32>
  return %a : tensor<1x3x5x2xf32>
}
