// Ops of the complex dialect that fold or have a canonicalization pattern.

func.func @parts_of_constant() -> (f32, f32) {
  %c = complex.constant [1.5 : f32, -4.0 : f32] : complex<f32>
  %re = complex.re %c : complex<f32>
  %im = complex.im %c : complex<f32>
  return %re, %im : f32, f32
}

func.func @parts_of_create(%a: f32, %b: f32) -> (f32, f32) {
  %z = complex.create %a, %b : complex<f32>
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  return %re, %im : f32, f32
}

func.func @parts_of_negation(%a: f64, %b: f64) -> (f64, f64) {
  %z = complex.create %a, %b : complex<f64>
  %n = complex.neg %z : complex<f64>
  %re = complex.re %n : complex<f64>
  %im = complex.im %n : complex<f64>
  return %re, %im : f64, f64
}

func.func @create_of_parts(%z: complex<f32>) -> complex<f32> {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %r = complex.create %re, %im : complex<f32>
  return %r : complex<f32>
}

func.func @involutions(%z: complex<f32>) -> (complex<f32>, complex<f32>) {
  %n = complex.neg %z : complex<f32>
  %nn = complex.neg %n : complex<f32>
  %c = complex.conj %z : complex<f32>
  %cc = complex.conj %c : complex<f32>
  return %nn, %cc : complex<f32>, complex<f32>
}

func.func @add_of_difference(%a: complex<f32>, %b: complex<f32>) -> (complex<f32>, complex<f32>) {
  %d = complex.sub %a, %b fastmath<fast> : complex<f32>
  %left = complex.add %d, %b fastmath<fast> : complex<f32>
  %right = complex.add %b, %d fastmath<fast> : complex<f32>
  return %left, %right : complex<f32>, complex<f32>
}

func.func @sub_of_sum(%a: complex<f32>, %b: complex<f32>) -> complex<f32> {
  %s = complex.add %a, %b fastmath<fast> : complex<f32>
  %r = complex.sub %s, %b fastmath<fast> : complex<f32>
  return %r : complex<f32>
}

func.func @add_and_sub_zero(%z: complex<f32>) -> (complex<f32>, complex<f32>) {
  %negative = complex.constant [-0.0 : f32, -0.0 : f32] : complex<f32>
  %positive = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %sum = complex.add %z, %negative : complex<f32>
  %difference = complex.sub %z, %positive : complex<f32>
  return %sum, %difference : complex<f32>, complex<f32>
}

func.func @mul_and_div_by_one(%z: complex<f32>) -> (complex<f32>, complex<f32>) {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %product = complex.mul %z, %one fastmath<fast> : complex<f32>
  %quotient = complex.div %z, %one fastmath<fast> : complex<f32>
  return %product, %quotient : complex<f32>, complex<f32>
}

func.func @constant_div_by_one() -> complex<f32> {
  %c = complex.constant [2.5 : f32, -3.0 : f32] : complex<f32>
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.div %c, %one : complex<f32>
  return %r : complex<f32>
}

func.func @exp_of_log(%z: complex<f32>) -> complex<f32> {
  %l = complex.log %z fastmath<fast> : complex<f32>
  %r = complex.exp %l fastmath<fast> : complex<f32>
  return %r : complex<f32>
}

func.func @log_of_exp() -> complex<f32> {
  %z = complex.constant [0.5 : f32, 0.25 : f32] : complex<f32>
  %e = complex.exp %z fastmath<fast> : complex<f32>
  %r = complex.log %e fastmath<fast> : complex<f32>
  return %r : complex<f32>
}

func.func @bitcast_round_trip(%z: complex<f32>) -> (complex<f32>, complex<f32>) {
  %same = complex.bitcast %z : complex<f32> to complex<f32>
  %bits = complex.bitcast %z : complex<f32> to i64
  %back = complex.bitcast %bits : i64 to complex<f32>
  return %same, %back : complex<f32>, complex<f32>
}

func.func @bitcast_through_complex(%x: i64) -> f64 {
  %z = complex.bitcast %x : i64 to complex<f32>
  %r = complex.bitcast %z : complex<f32> to f64
  return %r : f64
}

func.func @bitcast_beside_arith(%x: f64, %z: complex<f32>) -> (complex<f32>, f64) {
  %a = arith.bitcast %x : f64 to i64
  %to = complex.bitcast %a : i64 to complex<f32>
  %b = complex.bitcast %z : complex<f32> to i64
  %from = arith.bitcast %b : i64 to f64
  return %to, %from : complex<f32>, f64
}
