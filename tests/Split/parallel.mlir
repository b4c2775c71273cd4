// RUN: mlir-ext-opt %s --ext-split-loops | same-behavior %s - | FileCheck %s
// RUN: mlir-ext-opt %s --ext-split-loops=remarks 2>&1 | FileCheck %s --check-prefix=REMARK

func.func private @see(index, index)

// CHECK-LABEL: @both_axes
// CHECK: call @see(%c4, %c8)
// CHECK-COUNT-2: call @see
// CHECK-NOT: call @see
func.func @both_axes(%a: memref<?x?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %m = memref.dim %a, %c0 : memref<?x?xi8>
  %n = memref.dim %a, %c1 : memref<?x?xi8>
  scf.parallel (%i, %j) = (%c0, %c0) to (%m, %n) step (%c4, %c8) {
    %rows = affine.min affine_map<(i)[m] -> (4, m - i)>(%i)[%m]
    %columns = affine.min affine_map<(j)[n] -> (8, n - j)>(%j)[%n]
    func.call @see(%rows, %columns) : (index, index) -> ()
  }
  return
}

// CHECK-LABEL: @own_tiles
// CHECK: %[[MAIN:.*]] = scf.forall
// CHECK: tensor<4xi8>
// CHECK: scf.forall {{.*}} = %[[MAIN]])
func.func @own_tiles(%t: tensor<?xi8>) -> tensor<?xi8> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xi8>
  %count = affine.apply affine_map<()[n] -> (n ceildiv 4)>()[%n]
  %r = scf.forall (%i) in (%count) shared_outs(%out = %t) -> tensor<?xi8> {
    %at = affine.apply affine_map<(i) -> (i * 4)>(%i)
    %size = affine.min affine_map<(i)[n] -> (4, n - i * 4)>(%i)[%n]
    %tile = tensor.extract_slice %out[%at] [%size] [1] : tensor<?xi8> to tensor<?xi8>
    %twice = arith.addi %tile, %tile : tensor<?xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %twice into %out[%at] [%size] [1] : tensor<?xi8> into tensor<?xi8>
    }
  }
  return %r : tensor<?xi8>
}

// CHECK-LABEL: @reads_another_tile
// CHECK: scf.forall (
// CHECK-NOT: scf.forall (
// REMARK: not split: an iteration may read what another writes to a shared output
func.func @reads_another_tile(%t: tensor<?xi8>) -> tensor<?xi8> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xi8>
  %r = scf.forall (%i) = (0) to (%n) step (4) shared_outs(%out = %t) -> tensor<?xi8> {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%n]
    %tile = tensor.extract_slice %out[0] [%size] [1] : tensor<?xi8> to tensor<?xi8>
    %twice = arith.addi %tile, %tile : tensor<?xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %twice into %out[%i] [%size] [1] : tensor<?xi8> into tensor<?xi8>
    }
  }
  return %r : tensor<?xi8>
}

// CHECK-LABEL: @refusals
// REMARK: not split: it is mapped to hardware
// REMARK: not split: an operand of arith.minui may pass the sign bit
func.func @refusals(%n: index) {
  scf.forall (%i) in (%n) {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%n]
    func.call @see(%i, %size) : (index, index) -> ()
  } {mapping = [#gpu.block<x>]}
  scf.forall (%i) in (100) {
    %size = arith.minui %i, %n : index
    func.call @see(%i, %size) : (index, index) -> ()
  }
  return
}
