// At -100 neither sum overflows, but one sum with -116 does.
// Symptom: a wrong result.
func.func @add_of_add_keeps_nsw(%x: i8) -> i8 {
  %c70 = arith.constant 70 : i8
  %first = arith.addi %x, %c70 overflow<nsw> : i8
  %second = arith.addi %first, %c70 overflow<nsw> : i8
  return %second : i8
}

// Upstream rewrites (a - x) + b to (a + b) - x and keeps nuw though the new constant wraps, so a value
// becomes poison.
func.func @add_of_constant_sub_keeps_nuw(%x: i8) -> i8 {
  %a = arith.constant 200 : i8
  %b = arith.constant 100 : i8
  %t = arith.subi %a, %x overflow<nuw> : i8
  %r = arith.addi %t, %b overflow<nuw> : i8
  return %r : i8
}

// Upstream rewrites (x - a) + b to x + (b - a) and keeps nsw though the new constant wraps, so a value
// becomes poison.
func.func @add_of_sub_constant_keeps_nsw(%x: i8) -> i8 {
  %a = arith.constant -100 : i8
  %b = arith.constant 100 : i8
  %t = arith.subi %x, %a overflow<nsw> : i8
  %r = arith.addi %t, %b overflow<nsw> : i8
  return %r : i8
}

// Upstream rewrites b - (x + a) to (b - a) - x and keeps nsw though the new constant wraps, so a value
// becomes poison.
func.func @constant_minus_add_keeps_nsw(%x: i8) -> i8 {
  %a = arith.constant -100 : i8
  %b = arith.constant 100 : i8
  %t = arith.addi %x, %a overflow<nsw> : i8
  %r = arith.subi %b, %t overflow<nsw> : i8
  return %r : i8
}

// Upstream rewrites b - (a - x) to x + (b - a) and keeps nuw though the new constant wraps, so a value
// becomes poison.
func.func @constant_minus_constant_sub_keeps_nuw(%x: i8) -> i8 {
  %a = arith.constant 9 : i8
  %b = arith.constant 4 : i8
  %t = arith.subi %a, %x overflow<nuw> : i8
  %r = arith.subi %b, %t overflow<nuw> : i8
  return %r : i8
}

// Upstream rewrites b - (x - a) to (a + b) - x and keeps nsw though the new constant wraps, so a value
// becomes poison.
func.func @constant_minus_sub_constant_keeps_nsw(%x: i8) -> i8 {
  %a = arith.constant 100 : i8
  %b = arith.constant 100 : i8
  %t = arith.subi %x, %a overflow<nsw> : i8
  %r = arith.subi %b, %t overflow<nsw> : i8
  return %r : i8
}

// Upstream rewrites (a - x) - b to (a - b) - x and keeps nsw though the new constant wraps, so a value
// becomes poison.
func.func @sub_of_constant_sub_keeps_nsw(%x: i8) -> i8 {
  %a = arith.constant 100 : i8
  %b = arith.constant -100 : i8
  %t = arith.subi %a, %x overflow<nsw> : i8
  %r = arith.subi %t, %b overflow<nsw> : i8
  return %r : i8
}

// Upstream rewrites (x - a) - b to x - (a + b) and keeps nsw though the new constant wraps, so a value
// becomes poison.
func.func @sub_of_sub_constant_keeps_nsw(%x: i8) -> i8 {
  %a = arith.constant 100 : i8
  %b = arith.constant 100 : i8
  %t = arith.subi %x, %a overflow<nsw> : i8
  %r = arith.subi %t, %b overflow<nsw> : i8
  return %r : i8
}

// Upstream rewrites (x * a) * b to x * (a * b) and keeps nsw though the new constant wraps, so a value
// becomes poison.
func.func @mul_of_mul_keeps_nsw(%x: i8) -> i8 {
  %a = arith.constant 64 : i8
  %b = arith.constant 2 : i8
  %t = arith.muli %x, %a overflow<nsw> : i8
  %r = arith.muli %t, %b overflow<nsw> : i8
  return %r : i8
}
