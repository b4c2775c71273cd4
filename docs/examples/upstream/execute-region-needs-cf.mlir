// Nothing here loads the dialect `cf`.
// Symptom: invalid IR or a crash.

llvm.func @g()

llvm.func @f(%c: i1) {
  scf.execute_region {
    llvm.cond_br %c, ^call, ^end
  ^call:
    llvm.call @g() : () -> ()
    scf.yield
  ^end:
    scf.yield
  }
  llvm.return
}
