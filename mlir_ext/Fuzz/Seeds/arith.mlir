// Inputs for the rewrites of `arith` that generated programs seldom reach.

func.func @bitcast_twice(%x: vector<2xf16>) -> vector<2xbf16> {
  %a = arith.bitcast %x : vector<2xf16> to vector<2xi16>
  %b = arith.bitcast %a : vector<2xi16> to vector<2xbf16>
  return %b : vector<2xbf16>
}

func.func @compare_extensions(%x: i8, %y: i8) -> (i1, i1) {
  %a = arith.extsi %x : i8 to i32
  %b = arith.extsi %y : i8 to i32
  %eq = arith.cmpi eq, %a, %b : i32
  %ne = arith.cmpi ne, %a, %b : i32
  return %eq, %ne : i1, i1
}

func.func @product_and_quotient_of_negations(%x: f32, %y: f32) -> (f32, f32) {
  %a = arith.negf %x : f32
  %b = arith.negf %y : f32
  %p = arith.mulf %a, %b : f32
  %q = arith.divf %a, %b fastmath<nnan> : f32
  return %p, %q : f32, f32
}

func.func @extend_twice(%x: i8) -> (i64, index) {
  %u = arith.extui %x : i8 to i16
  %a = arith.extsi %u : i16 to i64
  %s = arith.extsi %x : i8 to i32
  %b = arith.index_cast %s : i32 to index
  return %a, %b : i64, index
}

func.func @subtract_twice(%x: i16) -> i16 {
  %c7 = arith.constant 7 : i16
  %c30 = arith.constant 30 : i16
  %a = arith.subi %c30, %x : i16
  %b = arith.subi %a, %c7 : i16
  return %b : i16
}

func.func @truncate_a_converted_integer(%x: i16) -> f32 {
  %a = arith.uitofp %x : i16 to f64
  %b = arith.truncf %a : f64 to f32
  return %b : f32
}

func.func @high_half(%x: i32) -> i8 {
  %c24 = arith.constant 24 : i32
  %a = arith.shrsi %x, %c24 : i32
  %b = arith.trunci %a : i32 to i8
  return %b : i8
}

func.func @select_one_or_zero(%c: i1) -> (i16, i16) {
  %zero = arith.constant 0 : i16
  %one = arith.constant 1 : i16
  %a = arith.select %c, %one, %zero : i16
  %b = arith.select %c, %zero, %one : i16
  return %a, %b : i16, i16
}
