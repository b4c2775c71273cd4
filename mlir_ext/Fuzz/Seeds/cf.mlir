// Inputs for the rewrites of `cf` that generated programs seldom reach.

func.func @branch_twice_on_one_condition(%start: i1, %c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %start, ^first, ^done(%x : i32)
^again:
  %sum = arith.addi %x, %y : i32
  cf.cond_br %c, ^done(%sum : i32), ^other
^first:
  cf.cond_br %c, ^again, ^other
^other:
  return %y : i32
^done(%r: i32):
  return %r : i32
}

// -----

func.func @branch_to_unreachable(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^never, ^done(%x : i32)
^never:
  ub.unreachable
^done(%r: i32):
  return %r : i32
}
