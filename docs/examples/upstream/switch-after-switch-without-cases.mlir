// Upstream crashes on the predecessor's absent case values, if the root is visited first.
// Symptom: a crash.
func.func private @g(i32)
func.func @f(%x: i32, %c: i1) -> i32 {
  cf.cond_br %c, ^first, ^b
^second:
  cf.switch %x : i32, [default: ^a, 1: ^b]
^first:
  func.call @g(%x) : (i32) -> ()
  cf.switch %x : i32, [default: ^second]
^a:
  func.call @g(%x) : (i32) -> ()
  return %x : i32
^b:
  return %x : i32
}
