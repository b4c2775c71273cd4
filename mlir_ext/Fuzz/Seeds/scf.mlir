// Inputs for the rewrites of `scf` that generated programs seldom reach.

func.func @size_of_a_forall(%t: tensor<?xi32>, %x: tensor<1xi32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %r = scf.forall (%i) in (%n) shared_outs(%out = %t) -> tensor<?xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %out[%i] [1] [1] : tensor<1xi32> into tensor<?xi32>
    }
  }
  %size = tensor.dim %r, %c0 : tensor<?xi32>
  return %size : index
}

func.func @loop_from_a_cast(%t: tensor<4xi32>, %x: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %d = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %d) -> tensor<?xi32> {
    %b = tensor.insert %x into %a[%i] : tensor<?xi32>
    scf.yield %b : tensor<?xi32>
  }
  %s = tensor.cast %r : tensor<?xi32> to tensor<4xi32>
  return %s : tensor<4xi32>
}

func.func @mapped_forall_with_one_row(%m: memref<4x3xi32>, %x: i32) {
  scf.forall (%i, %j) = (2, 0) to (3, 3) step (1, 1) {
    memref.store %x, %m[%i, %j] : memref<4x3xi32>
  } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
  return
}

func.func @nested_parallel_loops(%m: memref<4x4xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    scf.parallel (%j) = (%c1) to (%c4) step (%c1) {
      memref.store %x, %m[%i, %j] : memref<4x4xi32>
    }
  }
  return
}

func.func @while_repeats_its_comparison(%start: i8, %end: i8, %m: memref<i1>) -> i8 {
  %one = arith.constant 1 : i8
  %r = scf.while (%i = %start) : (i8) -> i8 {
    %less = arith.cmpi slt, %i, %end : i8
    scf.condition(%less) %i : i8
  } do {
  ^bb0(%j: i8):
    %done = arith.cmpi sge, %j, %end : i8
    memref.store %done, %m[] : memref<i1>
    %next = arith.addi %j, %one : i8
    scf.yield %next : i8
  }
  return %r : i8
}
