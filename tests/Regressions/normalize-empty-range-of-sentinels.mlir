// The loop does not run when its bounds are the least and the greatest of no values.
// RUN: mlir-ext-opt %s --ext-simplify-loops | same-behavior %s -

func.func private @work(index)
func.func @f(%first: index, %end: index) {
  affine.for %i = %first to %end {
    func.call @work(%i) : (index) -> ()
  }
  return
}
