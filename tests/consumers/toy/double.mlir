func.func @double(%x: i32, %v: vector<3xi8>) -> (i32, vector<3xi8>) {
  %y = "toy.double"(%x) : (i32) -> i32
  %w = "toy.double"(%v) : (vector<3xi8>) -> vector<3xi8>
  return %y, %w : i32, vector<3xi8>
}
