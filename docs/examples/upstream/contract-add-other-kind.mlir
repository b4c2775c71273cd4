// Upstream makes the addend the accumulator whatever the kind: maxsi(0, products) + d becomes maxsi(d,
// products).
// Symptom: a wrong result.
func.func @contract_add_other_kind(%a: vector<3xi32>, %b: vector<3xi32>, %d: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %c = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<maxsi>} %a, %b, %zero : vector<3xi32>, vector<3xi32> into i32
  %r = arith.addi %c, %d : i32
  return %r : i32
}

// Upstream clones the contraction with every use of the zero mapped to the addend, so 0*b + 0 + d
// becomes d*b + d.
func.func @contract_add_zero_is_also_factor(%b: vector<2x2xi32>, %d: vector<2x2xi32>) -> vector<2x2xi32> {
  %zero = arith.constant dense<0> : vector<2x2xi32>
  %c = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %zero, %b, %zero : vector<2x2xi32>, vector<2x2xi32> into vector<2x2xi32>
  %r = arith.addi %c, %d : vector<2x2xi32>
  return %r : vector<2x2xi32>
}
