// DEFINE: %{preload} = env LD_PRELOAD=%S/../../mlir_ext/tools/libMlirExtTakeOver.so MLIR_EXT_CORRECTIONS=0
// DEFINE: %{opt} = mlir-opt %s --mlir-print-debuginfo

// RUN: %{opt} --convert-scf-to-cf -o %t
// RUN: %{preload} %{opt} --convert-scf-to-cf | diff %t -
// RUN: %{opt} --one-shot-bufferize=bufferize-function-boundaries -o %t
// RUN: %{preload} %{opt} --one-shot-bufferize=bufferize-function-boundaries | diff %t -

// RUN: %{preload} MLIR_EXT_PROFILE=1 not %{opt} --convert-math-to-libm 2>&1 -o %t | FileCheck %s
// CHECK: {{ }}1 0  conversion pattern {{.*}}VecOpToScalarOp

// The pattern frees the block of a value that it still needs, and takes a location from one that it has replaced.
func.func @reductions(%n: index) {
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c1) to (%n) step (%c1) {
    %last = scf.parallel (%j) = (%c1) to (%n) step (%c1) init (%i) -> index {
      scf.reduce(%j : index) {
      ^bb0(%a: index, %b: index):
        scf.reduce.return %b : index
      }
    }
  }
  return
}

// The offset does not depend on the loop that never runs, but upstream's solver does.
func.func @unused_operand(%t: tensor<64xf32>, %x: f32, %n: index) -> tensor<64xf32> {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %r = scf.for %i = %c8 to %c0 step %c8 iter_args(%a = %t) -> tensor<64xf32> {
    %offset = affine.apply affine_map<()[i, n] -> (n + 1)>()[%i, %n]
    %tile = tensor.extract_slice %a[%offset] [8] [1] : tensor<64xf32> to tensor<8xf32>
    %full = linalg.fill ins(%x : f32) outs(%tile : tensor<8xf32>) -> tensor<8xf32>
    %next = tensor.insert_slice %full into %a[%offset] [8] [1] : tensor<8xf32> into tensor<64xf32>
    scf.yield %next : tensor<64xf32>
  }
  return %r : tensor<64xf32>
}

// The pattern that unrolls this succeeds, and is then rolled back.
func.func @rolled_back(%v: vector<2xf128>) -> vector<2xf128> {
  %r = math.sin %v : vector<2xf128>
  return %r : vector<2xf128>
}
