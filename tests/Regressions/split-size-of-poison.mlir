// The function is defined when %valid is false, as it reads the size of %t only under that guard.
// RUN: mlir-ext-opt %s --ext-split-loops | same-behavior %s -

func.func private @work(index, index)

func.func @f(%flags: memref<i1>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c64 = arith.constant 64 : index
  %t = ub.poison : tensor<?xf32>
  scf.for %i = %c0 to %c64 step %c8 {
    %valid = memref.load %flags[] : memref<i1>
    scf.if %valid {
      %n = tensor.dim %t, %c0 : tensor<?xf32>
      %size = affine.min affine_map<(i)[n] -> (8, n - i)>(%i)[%n]
      func.call @work(%i, %size) : (index, index) -> ()
    }
  }
  return
}
