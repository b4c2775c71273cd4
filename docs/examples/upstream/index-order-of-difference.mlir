// 1 - 2 is a large unsigned number, though 1 is not above 2.
// Symptom: a wrong result.
func.func @f(%a: index, %b: index) -> i1 {
  %zero = index.constant 0
  %difference = index.sub %a, %b
  %positive = index.cmp ugt(%difference, %zero)
  return %positive : i1
}
