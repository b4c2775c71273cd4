// The op is undefined with a tile of size 0, which makes the program wrong only where it is reached.
// Symptom: invalid IR.

func.func @f(%x: tensor<?xf32>, %tiles: tensor<?x?xf32>, %n: index, %c: i1) -> tensor<?x?xf32> {
  %r = scf.if %c -> tensor<?x?xf32> {
    %zero = arith.subi %n, %n : index
    %packed = linalg.pack %x inner_dims_pos = [0] inner_tiles = [%zero] into %tiles : tensor<?xf32> -> tensor<?x?xf32>
    scf.yield %packed : tensor<?x?xf32>
  } else {
    scf.yield %tiles : tensor<?x?xf32>
  }
  return %r : tensor<?x?xf32>
}
