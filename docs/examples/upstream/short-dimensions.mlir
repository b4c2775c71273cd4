func.func @parallel(%m: memref<4x4x4xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i, %j) = (%c2, %c0) to (%c4, %n) step (%c2, %c1) {
    scf.parallel (%k) = (%c0) to (%c4) step (%c1) {
      scf.parallel (%l) = (%c1) to (%c2) step (%c4) {
        memref.store %l, %m[%i, %j, %k] : memref<4x4x4xindex>
      }
    }
  } {dropped}
  return
}

func.func @reduction(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.parallel (%i, %j) = (%c1, %c1) to (%n, %c2) step (%c1, %c1) init (%c2) -> index {
    %sum = arith.addi %i, %j : index
    scf.reduce(%sum : index) {
    ^bb0(%a: index, %b: index):
      %both = arith.addi %a, %b : index
      scf.reduce.return %both : index
    }
  }
  return %r : index
}

func.func @forall(%t: tensor<4x4xf32>, %u: tensor<1x1xf32>) -> tensor<4x4xf32> {
  %r = scf.forall (%i, %j) = (3, 0) to (4, 4) step (1, 1) shared_outs(%out = %t) -> tensor<4x4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %u into %out[%i, %j] [1, 1] [1, 1] : tensor<1x1xf32> into tensor<4x4xf32>
    }
  } {kept}
  return %r : tensor<4x4xf32>
}
