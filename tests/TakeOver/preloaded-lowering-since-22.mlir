// DEFINE: %{preload} = env LD_PRELOAD=%S/../../mlir_ext/tools/libMlirExtTakeOver.so MLIR_EXT_CORRECTIONS=0
// DEFINE: %{lower} = mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries --cse --convert-linalg-to-loops \
// DEFINE:   --convert-scf-to-cf --convert-arith-to-llvm

// RUN: %{lower} -o %t
// RUN: %{preload} MLIR_EXT_CHECK_VERIFIER=1 %{lower} | diff %t -
// RUN: %{preload} MLIR_EXT_VERIFIER=0 MLIR_EXT_CSE=0 MLIR_EXT_CONVERSION=0 MLIR_EXT_BUFFERIZATION=0 %{lower} | diff %t -

// Upstream copies the tile in the loop that never runs, as it cannot compare the slices there.
// RUN: FileCheck %s < %t
// CHECK-LABEL: @runs
// CHECK-NOT: memref.alloc
// CHECK-LABEL: @never_runs
// CHECK: memref.alloc

// RUN: %{preload} MLIR_EXT_PROFILE=1 %{lower} 2>&1 -o %t | FileCheck %s --check-prefix=PROFILE
// RUN: %{preload} MLIR_EXT_PROFILE=1 MLIR_EXT_CONVERSION=0 %{lower} 2>&1 -o %t | FileCheck %s --check-prefix=PROFILE
// PROFILE-DAG: (verification)
// PROFILE-DAG: 1  cse
// PROFILE-DAG: 5 5  conversion pattern {{.*}}ForLowering
// PROFILE-DAG: 5 5  conversion pattern {{.*}}CmpIOpLowering

// A loop that cannot be lowered gets upstream's error, and the others are left as they were.
// DEFINE: %{fails} = mlir-opt %s --convert-scf-to-cf --mlir-print-ir-after-failure
// RUN: not %{fails} 2> %t
// RUN: not %{preload} %{fails} 2>&1 | diff %t -

func.func @runs(%t: tensor<64xf32>, %x: f32, %n: index) -> tensor<64xf32> {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %r = scf.for %i = %c0 to %n step %c8 iter_args(%a = %t) -> tensor<64xf32> {
    %size = affine.min affine_map<(i)[n] -> (8, n - i)>(%i)[%n]
    %tile = tensor.extract_slice %a[%i] [%size] [1] : tensor<64xf32> to tensor<?xf32>
    %full = linalg.fill ins(%x : f32) outs(%tile : tensor<?xf32>) -> tensor<?xf32>
    %next = tensor.insert_slice %full into %a[%i] [%size] [1] : tensor<?xf32> into tensor<64xf32>
    scf.yield %next : tensor<64xf32>
  }
  return %r : tensor<64xf32>
}

func.func @never_runs(%t: tensor<64xf32>, %x: f32) -> tensor<64xf32> {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %r = scf.for %i = %c8 to %c0 step %c8 iter_args(%a = %t) -> tensor<64xf32> {
    %tile = tensor.extract_slice %a[%i] [8] [1] : tensor<64xf32> to tensor<8xf32>
    %full = linalg.fill ins(%x : f32) outs(%tile : tensor<8xf32>) -> tensor<8xf32>
    %next = tensor.insert_slice %full into %a[%i] [8] [1] : tensor<8xf32> into tensor<64xf32>
    scf.yield %next : tensor<64xf32>
  }
  return %r : tensor<64xf32>
}

func.func @on_tensors(%t: tensor<2xf32>, %one: tensor<1xf32>) -> tensor<2xf32> {
  %r = scf.forall (%i) in (2) shared_outs(%a = %t) -> tensor<2xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %a[%i] [1] [1] : tensor<1xf32> into tensor<2xf32>
    }
  }
  return %r : tensor<2xf32>
}
