// Upstream's bounds models are wrong, or crash, on these ops.
// RUN: mlir-ext-opt %s --ext-simplify-loops | FileCheck %s
// RUN: mlir-ext-opt %s --ext-range-canonicalize | FileCheck %s

// A vector operand is no part of the iteration space.
// CHECK-LABEL: @index_beside_a_vector_operand
// CHECK: arith.cmpi
// CHECK-NOT: arith.cmpi
func.func @index_beside_a_vector_operand(%v: vector<3xi1>, %out: tensor<6xi1>) -> tensor<6xi1> {
  %c3 = arith.constant 3 : index
  %c6 = arith.constant 6 : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%v : vector<3xi1>) outs(%out : tensor<6xi1>) {
  ^bb0(%lanes: vector<3xi1>, %old: i1):
    %i = linalg.index 0 : index
    %sometimes = arith.cmpi slt, %i, %c3 : index
    %new = arith.xori %sometimes, %old : i1
    linalg.yield %new : i1
  } -> tensor<6xi1>
  return %r : tensor<6xi1>
}

// CHECK-LABEL: @index_of_a_pad
// CHECK: arith.maxsi
func.func @index_of_a_pad(%t: tensor<?xindex>, %n: index) -> tensor<?xindex> {
  %r = tensor.pad %t low[1] high[%n] {
  ^bb0(%i: index):
    %later = arith.maxsi %i, %n : index
    %narrow = arith.index_cast %later : index to i8
    %wide = arith.index_cast %narrow : i8 to index
    %sum = arith.addi %wide, %i : index
    tensor.yield %sum : index
  } : tensor<?xindex> to tensor<?xindex>
  return %r : tensor<?xindex>
}

// CHECK-LABEL: @each_result_has_the_size_of_its_own_init
// CHECK: %[[SAME:.*]] = arith.cmpi eq
// CHECK: return %true, %[[SAME]]
func.func @each_result_has_the_size_of_its_own_init(%rows: tensor<?xi8>, %columns: tensor<?xi8>,
                                                    %in: tensor<?x?xi8>) -> (i1, i1) {
  %c0 = arith.constant 0 : index
  %r:2 = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>],
      iterator_types = ["reduction", "reduction"]}
      ins(%in : tensor<?x?xi8>) outs(%rows, %columns : tensor<?xi8>, tensor<?xi8>) {
  ^bb0(%x: i8, %row: i8, %column: i8):
    linalg.yield %x, %x : i8, i8
  } -> (tensor<?xi8>, tensor<?xi8>)
  %size = tensor.dim %r#1, %c0 : tensor<?xi8>
  %own = tensor.dim %columns, %c0 : tensor<?xi8>
  %other = tensor.dim %rows, %c0 : tensor<?xi8>
  %isOwn = arith.cmpi eq, %size, %own : index
  %isOther = arith.cmpi eq, %size, %other : index
  return %isOwn, %isOther : i1, i1
}
