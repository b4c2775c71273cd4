// A start with the sign bit set is past the end, although it is below it as a signed number.
// RUN: mlir-ext-opt %s --ext-range-canonicalize='promote-single-iter at-most-once-to-if' | same-behavior %s - | FileCheck %s

func.func private @see(i8)

// CHECK-LABEL: @start_may_have_the_sign_bit
func.func @start_may_have_the_sign_bit(%flag: i1) {
  %start = arith.extsi %flag : i1 to i8
  %one = arith.constant 1 : i8
  %two = arith.constant 2 : i8
  scf.for unsigned %i = %start to %one step %two : i8 {
    func.call @see(%i) : (i8) -> ()
  }
  return
}
