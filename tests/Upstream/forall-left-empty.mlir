// A run that keeps dead ops must not keep a loop that has lost its body.
// RUN: mlir-ext-opt %s --ext-canonicalize=erase-dead-ops=false | same-behavior %s - | FileCheck %s
// CHECK: scf.forall (%{{.*}}) in (%{{.*}}) {
// CHECK-NOT: scf.forall

func.func private @use(index)
func.func @f(%t: tensor<?xindex>, %n: index) {
  %unused = scf.forall (%i) in (%n) shared_outs(%out = %t) -> tensor<?xindex> {
    func.call @use(%i) : (index) -> ()
    scf.forall.in_parallel {
    }
  }
  return
}
