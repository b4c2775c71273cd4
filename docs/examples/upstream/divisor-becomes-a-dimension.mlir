// No map may divide by a dimension, and %i is one.
// Symptom: invalid IR.

func.func private @see(index)

func.func @divisor_becomes_a_dimension(%n: index) {
  %zero = arith.constant 0 : index
  affine.for %i = 1 to 4 {
    %same = arith.addi %i, %zero : index
    %r = affine.apply affine_map<()[n, d] -> (n mod d + n ceildiv d)>()[%n, %same]
    func.call @see(%r) : (index) -> ()
  }
  return
}

func.func @in_a_min(%n: index) {
  affine.for %i = 1 to 4 {
    %r = affine.min affine_map<()[n, d] -> (n floordiv d, 5)>()[%n, %i]
    func.call @see(%r) : (index) -> ()
  }
  return
}
