// Upstream drops a case that equals the default and so uncovers a later case of the same value.
// Upstream's constant folding takes the first match.
// Symptom: a wrong result.
func.func @f(%x: i32) -> i32 {
  cf.switch %x : i32, [default: ^a, 1: ^a, 1: ^b]
^a:
  %c = arith.constant 7 : i32
  return %c : i32
^b:
  return %x : i32
}
