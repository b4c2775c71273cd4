// The maps of @canonical stay. Those of @near_misses differ by little, but change.

func.func private @see(index)

func.func @canonical(%m: memref<64xindex>, %n: index) {
  affine.for %i = 0 to %n step 4 {
    %size = affine.min affine_map<(i)[n] -> (-i + n, 4)>(%i)[%n]
    affine.store %size, %m[%i + 1] : memref<64xindex>
  }
  return
}

func.func @near_misses(%m: memref<64xindex>, %n: index) {
  %two = arith.constant 2 : index
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to min affine_map<(i) -> (i, 9)>(%i) {
      %next = affine.apply affine_map<(j) -> (j + 1)>(%j)
      affine.store %j, %m[%next] : memref<64xindex>
      affine.store %i, %m[%j + symbol(%two)] : memref<64xindex>
    }
    %inner = affine.min affine_map<(i, n) -> (i, n)>(%i, %n)
    %outer = affine.min affine_map<(x, unused) -> (x, 2)>(%inner, %i)
    func.call @see(%outer) : (index) -> ()
  }
  return
}
