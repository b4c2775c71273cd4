// The corrections reach passes that call folders without a driver: --sccp, and a conversion through `tryFold`.
// DEFINE: %{preload} = env LD_PRELOAD=%S/../../mlir_ext/tools/libMlirExtTakeOver.so
// RUN: %{preload} mlir-opt %s --sccp | same-behavior %s - | FileCheck %s
// RUN: %{preload} MLIR_EXT_CORRECTIONS=0 mlir-opt %s --sccp | FileCheck %s --check-prefix=WRONG
// RUN: %{preload} mlir-opt %s --convert-complex-to-standard | FileCheck %s --check-prefix=CONVERTED
// RUN: mlir-opt %s --convert-complex-to-standard | FileCheck %s --check-prefix=DROPPED

// Only the analysis knows that the dividend is a constant.
// CHECK-LABEL: @ceildiv_of_minimum
// CHECK: index.ceildivs
// WRONG-LABEL: @ceildiv_of_minimum
// WRONG-NOT: index.ceildivs
func.func @ceildiv_of_minimum() -> index {
  %least = index.constant -9223372036854775808
  %two = index.constant 2
  cf.br ^next(%least : index)
^next(%x: index):
  %r = index.ceildivs %x, %two
  return %r : index
}

// What is right is still folded.
// CHECK-LABEL: @plain_ceildiv
// CHECK: index.constant 3
// WRONG-LABEL: @plain_ceildiv
func.func @plain_ceildiv() -> index {
  %twenty = index.constant 20
  %seven = index.constant 7
  cf.br ^next(%twenty : index)
^next(%x: index):
  %r = index.ceildivs %x, %seven
  return %r : index
}

// CONVERTED-LABEL: @plus_zero
// CONVERTED: arith.addf
// DROPPED-LABEL: @plus_zero
// DROPPED-NOT: arith.addf
func.func @plus_zero(%z: complex<f32>) -> complex<f32> {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %r = complex.add %z, %zero : complex<f32>
  return %r : complex<f32>
}

module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} {
  // CHECK-LABEL: @narrow
  // CHECK: arith.constant 2147483647 : index
  // WRONG: arith.constant 9223372036854775807 : index
  func.func @narrow() -> index {
    %all = arith.constant -1 : index
    %one = arith.constant 1 : index
    cf.br ^next(%all : index)
  ^next(%x: index):
    %r = arith.shrui %x, %one : index
    return %r : index
  }
}
