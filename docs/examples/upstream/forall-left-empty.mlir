// MLIR 21 moves the body to a loop without the unused output, and leaves the old loop behind.
func.func private @use(index)
func.func @f(%t: tensor<?xindex>, %n: index) {
  %unused = scf.forall (%i) in (%n) shared_outs(%out = %t) -> tensor<?xindex> {
    func.call @use(%i) : (index) -> ()
    scf.forall.in_parallel {
    }
  }
  return
}
