// Upstream negates the dividend, so INT64_MIN by 2 gives +2^62 for -2^62.
// Symptom: a wrong result.
func.func @f() -> (index) {
  %a = index.constant -9223372036854775808
  %b = index.constant 2
  %r = index.ceildivs %a, %b
  return %r : index
}
