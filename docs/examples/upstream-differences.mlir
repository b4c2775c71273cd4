// Inputs on which upstream changes what the program computes, or leaves invalid IR.
// RUN: mlir-ext-opt %s --ext-canonicalize=test-convergence | same-behavior %s -
// RUN: mlir-ext-opt %s --ext-simplify-loops | same-behavior %s -
// RUN: mlir-ext-opt %s --ext-affine-simplify-structures | same-behavior %s -

func.func private @see(index)

func.func @bound_under_mod() {
  affine.for %i = 4 to 9 {
    affine.for %j = 0 to affine_map<(i) -> (i mod 5)>(%i) {
      func.call @see(%j) : (index) -> ()
    }
  }
  return
}

func.func @division_by_a_symbol(%m: index, %n: index) -> index {
  %r = affine.apply affine_map<()[m, n] -> (((m * n) floordiv n) floordiv n)>()[%m, %n]
  return %r : index
}

func.func @overflowing_span(%a: i8, %b: i8) -> i8 {
  %r = affine.for %i = -8000000000000000000 to 8000000000000000000 step 4000000000000000000
      iter_args(%x = %a) -> i8 {
    affine.yield %b : i8
  }
  return %r : i8
}

func.func @value_forwarded_twice(%n: index) {
  %one = arith.constant 1 : index
  %r:2 = scf.while (%i = %n) : (index) -> (index, index) {
    %more = arith.cmpi sgt, %i, %one : index
    %next = scf.if %more -> index {
      func.call @see(%i) : (index) -> ()
      %less = arith.subi %i, %one : index
      scf.yield %less : index
    } else {
      scf.yield %n : index
    }
    scf.condition(%more) %next, %next : index, index
  } do {
  ^body(%first: index, %second: index):
    func.call @see(%second) : (index) -> ()
    scf.yield %first : index
  }
  return
}

func.func @truncating_cast(%n: index) -> index {
  %narrow = arith.index_cast %n : index to i4
  %wide = arith.index_cast %narrow : i4 to index
  return %wide : index
}

func.func @narrow_span() {
  %low = arith.constant -90 : i8
  %high = arith.constant 90 : i8
  %step = arith.constant 60 : i8
  scf.for %i = %low to %high step %step : i8 {
    %wide = arith.index_cast %i : i8 to index
    func.call @see(%wide) : (index) -> ()
  }
  return
}

func.func @insertions_out_of_order(%a: tensor<4xi8>, %b: tensor<4xi8>, %part: tensor<1xi8>)
    -> (tensor<?xi8>, tensor<4xi8>) {
  %cast = tensor.cast %a : tensor<4xi8> to tensor<?xi8>
  %r:2 = scf.forall (%i) in (1) shared_outs(%x = %cast, %y = %b) -> (tensor<?xi8>, tensor<4xi8>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %y[0] [1] [1] : tensor<1xi8> into tensor<4xi8>
      tensor.parallel_insert_slice %part into %x[1] [1] [1] : tensor<1xi8> into tensor<?xi8>
      tensor.parallel_insert_slice %part into %x[3] [1] [1] : tensor<1xi8> into tensor<?xi8>
    }
  }
  return %r#0, %r#1 : tensor<?xi8>, tensor<4xi8>
}

func.func @shrinking_iter_arg(%whole: tensor<4xi8>, %n: index) -> tensor<?xi8> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %cast = tensor.cast %whole : tensor<4xi8> to tensor<?xi8>
  %r = scf.for %i = %zero to %n step %one iter_args(%x = %cast) -> tensor<?xi8> {
    %size = tensor.dim %x, %zero : tensor<?xi8>
    %less = arith.subi %size, %one : index
    %tail = tensor.extract_slice %x[1] [%less] [1] : tensor<?xi8> to tensor<?xi8>
    scf.yield %tail : tensor<?xi8>
  }
  return %r : tensor<?xi8>
}

func.func private @get() -> index

func.func @result_used_as_a_symbol(%c: i1, %n: index) {
  %end = scf.if %c -> index {
    %opaque = func.call @get() : () -> index
    scf.yield %opaque : index
  } else {
    scf.yield %n : index
  }
  scf.if %c {
    affine.for %i = 0 to %end {
      func.call @see(%i) : (index) -> ()
    }
  }
  return
}

func.func @divisor_becomes_a_dimension(%n: index) {
  %zero = arith.constant 0 : index
  affine.for %i = 1 to 4 {
    %same = arith.addi %i, %zero : index
    %r = affine.apply affine_map<()[n, d] -> (n mod d + n ceildiv d)>()[%n, %same]
    func.call @see(%r) : (index) -> ()
  }
  return
}

func.func @bound_in_a_loop_that_never_runs() {
  affine.for %i = 9 to 1 {
    affine.for %j = 0 to min affine_map<(i) -> (i, 4)>(%i) {
      func.call @see(%j) : (index) -> ()
    }
  }
  return
}
