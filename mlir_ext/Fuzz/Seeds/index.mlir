// Inputs for the rewrites of `index` that generated programs seldom reach.

func.func @unsigned_maximum_twice(%x: index) -> index {
  %c3 = index.constant 3
  %c9 = index.constant 9
  %a = index.maxu %x, %c3
  %b = index.maxu %a, %c9
  return %b : index
}

func.func @signed_minimum_twice(%x: index) -> index {
  %low = index.constant -3
  %high = index.constant 9
  %a = index.mins %x, %low
  %b = index.mins %a, %high
  return %b : index
}
