// Programs on which a careless fact is wrong, for FactsTest.

func.func private @see(index)

func.func @unselected_sum_wraps(%x: i8, %c: i1) -> i8
    attributes {ext.inputs = [array<i64: 100, 1>, array<i64: 127, 0>]} {
  %c20 = arith.constant 20 : i8
  %c50 = arith.constant 50 : i8
  %c100 = arith.constant 100 : i8
  %c101 = arith.constant 101 : i8
  %a = arith.addi %x, %c100 overflow<nsw> : i8
  %b = arith.addi %x, %c101 overflow<nsw> : i8
  %either = arith.select %c, %a, %b : i8
  %fits = arith.cmpi slt, %x, %c20 : i8
  %r = arith.select %fits, %either, %c50 : i8
  return %r : i8
}

func.func @unselected_divisor_is_not_positive(%n: index, %d: index) -> (index, index) {
  %zero = arith.constant 0 : index
  %q = affine.apply affine_map<()[n, d] -> (n floordiv d)>()[%n, %d]
  %positive = arith.cmpi sgt, %d, %zero : index
  %picked = arith.select %positive, %q, %n : index
  %yielded = scf.if %positive -> index {
    %r = arith.remsi %n, %d : index
    scf.yield %r : index
  } else {
    scf.yield %n : index
  }
  return %picked, %yielded : index, index
}

func.func @size_from_a_branch_that_does_not_run(%t: tensor<?xi32>, %n: index) -> index {
  %zero = arith.constant 0 : index
  %positive = arith.cmpi sgt, %n, %zero : index
  %r = scf.if %positive -> tensor<?xi32> {
    %new = tensor.empty(%n) : tensor<?xi32>
    scf.yield %new : tensor<?xi32>
  } else {
    scf.yield %t : tensor<?xi32>
  }
  %size = tensor.dim %r, %zero : tensor<?xi32>
  return %size : index
}

func.func @loop_yields_another_shape(%init: tensor<?xi32>, %other: tensor<?xi32>, %mask: tensor<?xi1>,
                                     %c: i1, %n: index) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %r = scf.for %i = %zero to %n step %one iter_args(%t = %init) -> tensor<?xi32> {
    %next = scf.if %c -> tensor<?xi32> {
      %mixed = arith.select %mask, %t, %other : tensor<?xi1>, tensor<?xi32>
      scf.yield %mixed : tensor<?xi32>
    } else {
      scf.yield %other : tensor<?xi32>
    }
    scf.yield %next : tensor<?xi32>
  }
  %size = tensor.dim %r, %zero : tensor<?xi32>
  return %size : index
}

func.func @division_rounds_towards_zero(%n: index) -> index {
  %minus_one = arith.constant -1 : index
  %two = arith.constant 2 : index
  %negative = arith.minsi %n, %minus_one : index
  %half = arith.divsi %negative, %two : index
  %huge = arith.divui %negative, %two : index
  return %half : index
}

func.func @shifts(%n: index) -> index {
  %one = arith.constant 1 : index
  %eight = arith.constant 8 : index
  %small = arith.remui %n, %eight : index
  %half = arith.shrui %small, %one : index
  %twice = arith.shli %small, %one : index
  return %half : index
}

func.func @negated_condition(%n: index) {
  %zero = arith.constant 0 : index
  %true = arith.constant true
  %negative = arith.cmpi slt, %n, %zero : index
  %not = arith.xori %negative, %true : i1
  scf.if %not {
    func.call @see(%n) : (index) -> ()
  }
  return
}

func.func @last_thread() {
  %one = arith.constant 1 : index
  %four = arith.constant 4 : index
  gpu.launch blocks(%a, %b, %c) in (%d = %one, %e = %one, %f = %one)
      threads(%g, %h, %j) in (%l = %four, %p = %one, %q = %one) {
    %id = gpu.thread_id x upper_bound 4
    func.call @see(%id) : (index) -> ()
    gpu.terminator
  }
  return
}

func.func @slice_drops_its_last_dimension(%m: memref<4x8x4xi8>, %n: index) -> index {
  %one = arith.constant 1 : index
  %slice = memref.subview %m[0, 0, 0] [1, %n, 1] [1, 1, 1]
      : memref<4x8x4xi8> to memref<1x?xi8, strided<[32, 4]>>
  %size = memref.dim %slice, %one : memref<1x?xi8, strided<[32, 4]>>
  return %size : index
}

func.func @divisor_is_zero_where_no_division_runs(%n: index, %raw: index) -> index {
  %zero = arith.constant 0 : index
  %d = arith.maxsi %raw, %zero : index
  %q = affine.apply affine_map<()[n, d] -> (n floordiv d)>()[%n, %d]
  %twice = affine.apply affine_map<()[q] -> (q * 2)>()[%q]
  %positive = arith.cmpi sgt, %d, %zero : index
  %either = arith.select %positive, %q, %twice : index
  %picked = arith.select %positive, %q, %n : index
  return %picked : index
}
