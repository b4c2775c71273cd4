// The constants of `smt`, which are all that it folds.

func.func @repeated_constants() -> (!smt.bool, !smt.bool, !smt.bool) {
  %a = smt.bv.constant #smt.bv<9> : !smt.bv<5>
  %b = smt.bv.constant #smt.bv<9> : !smt.bv<5>
  %i = smt.int.constant -40
  %j = smt.int.constant -40
  %yes = smt.constant true
  %bits = smt.eq %a, %b : !smt.bv<5>
  %numbers = smt.eq %i, %j : !smt.int
  return %bits, %numbers, %yes : !smt.bool, !smt.bool, !smt.bool
}

func.func @select_of_constants() -> !smt.int {
  %c = arith.constant true
  %i = smt.int.constant 3
  %j = smt.int.constant 8
  %r = arith.select %c, %i, %j : !smt.int
  return %r : !smt.int
}
