// Output that parses.
// RUN: mlir-ext-opt %s --ext-range-canonicalize=at-most-once-to-if | same-behavior %s -

func.func private @see(index)
func.func @f(%n: index, %m: index) {
  affine.for %i = 1 to 4 {
    %r = affine.for %j = 0 to min affine_map<()[m] -> (m, 1)>()[%m] iter_args(%x = %i) -> index {
      %q = affine.apply affine_map<()[n, d] -> (n floordiv d)>()[%n, %x]
      affine.yield %q : index
    }
    func.call @see(%r) : (index) -> ()
  }
  return
}
