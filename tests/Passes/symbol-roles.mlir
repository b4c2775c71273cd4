// Removing these loops would put a value where affine ops do not allow it. The output has to parse.
// RUN: mlir-ext-opt %s --ext-range-canonicalize='at-most-once-to-if promote-single-iter' | same-behavior %s - | FileCheck %s
// RUN: mlir-ext-opt %s --ext-simplify-loops=at-most-once-to-if | same-behavior %s - | FileCheck %s
// RUN: mlir-ext-opt %s --ext-affine-loop-normalize=promote-single-iter | same-behavior %s - | FileCheck %s
// RUN: mlir-ext-opt %s --ext-canonicalize=disable-patterns=SimplifyAffineOp | same-behavior %s - | FileCheck %s

// CHECK-LABEL: @divisor_would_be_an_induction_variable
func.func @divisor_would_be_an_induction_variable(%n: index, %out: memref<8xindex>) {
  affine.for %outer = 2 to 8 {
    %r = affine.for %once = 0 to min affine_map<()[n] -> (1, n)>()[%n] iter_args(%d = %outer) -> index {
      %rest = affine.apply affine_map<()[n, d] -> (n mod d)>()[%n, %d]
      affine.yield %rest : index
    }
    affine.store %r, %out[%outer] : memref<8xindex>
  }
  return
}

// CHECK-LABEL: @result_is_a_symbol
func.func @result_is_a_symbol(%n: index, %out: memref<?xindex>, %in: memref<index>) {
  %r = affine.for %once = 0 to min affine_map<()[n] -> (1, n)>()[%n] iter_args(%x = %n) -> index {
    %loaded = affine.load %in[] : memref<index>
    affine.yield %loaded : index
  }
  affine.for %i = 0 to min affine_map<()[r] -> (r, 2)>()[%r] {
    affine.store %r, %out[%i] : memref<?xindex>
  }
  return
}

// CHECK-LABEL: @divisor_would_be_a_parallel_bound
func.func @divisor_would_be_a_parallel_bound(%n: index, %out: memref<8xindex>) {
  affine.for %outer = 2 to 8 {
    %c1 = arith.constant 1 : index
    %end = arith.addi %outer, %c1 : index
    scf.parallel (%d) = (%outer) to (%end) step (%c1) {
      %rest = affine.apply affine_map<()[n, d] -> (n mod d)>()[%n, %d]
      memref.store %rest, %out[%outer] : memref<8xindex>
    }
    affine.parallel (%d) = (%outer) to (%outer + 1) {
      %rest = affine.min affine_map<()[n, d] -> (n mod d, 3)>()[%n, %d]
      affine.store %rest, %out[0] : memref<8xindex>
    }
  }
  return
}

// CHECK-LABEL: @folded_result_is_applied_as_a_symbol
func.func @folded_result_is_applied_as_a_symbol(%n: index, %out: memref<8xindex>) {
  affine.for %outer = 2 to 8 {
    %r:2 = affine.for %i = 0 to 3 iter_args(%x = %n, %y = %outer) -> (index, index) {
      affine.yield %y, %x : index, index
    }
    %next = affine.apply affine_map<()[r] -> (r + 1)>()[%r#0]
    affine.store %next, %out[%outer] : memref<8xindex>
  }
  return
}

// CHECK-LABEL: @one_value_as_dimension_and_symbol
func.func @one_value_as_dimension_and_symbol(%n: index, %out: memref<8xindex>, %fast: memref<8xindex, 1>,
                                             %tag: memref<8xi32>) {
  %c1 = arith.constant 1 : index
  affine.for %i = %n to affine_map<()[n] -> (n + 1)>()[%n] {
    affine.store %i, %out[%i floordiv symbol(%n)] : memref<8xindex>
    affine.parallel (%j) = (0) to (%i ceildiv symbol(%n) + 1) {
      affine.store %j, %out[%j + 2] : memref<8xindex>
    }
    affine.dma_start %out[%i floordiv symbol(%n)], %fast[0], %tag[0], %c1
        : memref<8xindex>, memref<8xindex, 1>, memref<8xi32>
    affine.dma_wait %tag[%i mod symbol(%n)], %c1 : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @fold_merges_the_operands_of_a_dma
func.func @fold_merges_the_operands_of_a_dma(%n: index, %tag: memref<8xi32>) {
  %c1 = arith.constant 1 : index
  %same = arith.muli %n, %c1 : index
  affine.dma_wait %tag[%same mod symbol(%n)], %c1 : memref<8xi32>
  return
}
