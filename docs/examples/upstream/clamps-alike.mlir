// The clamps have one map, and differ only in the bounds of their loops.
#tile = affine_map<(i) -> (8, 32 - i)>
func.func private @see(index)
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  scf.for %i = %c0 to %n step %c8 {
    %first = affine.min #tile(%i)
    %second = affine.min #tile(%i)
    func.call @see(%first) : (index) -> ()
    func.call @see(%second) : (index) -> ()
  }
  scf.for %i = %c0 to %c32 step %c8 {
    %size = affine.min #tile(%i)
    func.call @see(%size) : (index) -> ()
  }
  scf.for %i = %c0 to %c32 step %c4 {
    %size = affine.min #tile(%i)
    func.call @see(%size) : (index) -> ()
  }
  return
}
