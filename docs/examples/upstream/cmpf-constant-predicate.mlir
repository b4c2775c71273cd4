// Upstream crashes at llvm_unreachable.
// Symptom: a crash.
func.func @cmpf_constant_predicate(%x: i8) -> (i1) {
  %c = arith.constant 3.0 : f32
  %t = arith.sitofp %x : i8 to f32
  %r = arith.cmpf true, %t, %c : f32
  return %r : i1
}

// Upstream compares the integers, but in a type with NaN and no infinity a large integer converts to
// NaN (upstream's own folder does so for 1000), so ogt should be false. It also folds ord to true.
func.func @cmpf_of_conversion_that_gives_nan(%x: i32) -> i1 {
  %c = arith.constant 3.0 : f8E4M3FN
  %t = arith.sitofp %x : i32 to f8E4M3FN
  %r = arith.cmpf ogt, %t, %c : f8E4M3FN
  return %r : i1
}
