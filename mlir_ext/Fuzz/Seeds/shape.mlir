// Ops of the shape dialect that fold or have a canonicalization pattern.

func.func @size_arithmetic() -> (!shape.size, !shape.size, !shape.size) {
  %a = shape.const_size 14
  %b = shape.const_size 4
  %sum = shape.add %a, %b : !shape.size, !shape.size -> !shape.size
  %product = shape.mul %a, %b : !shape.size, !shape.size -> !shape.size
  %quotient = shape.div %a, %b : !shape.size, !shape.size -> !shape.size
  return %sum, %product, %quotient : !shape.size, !shape.size, !shape.size
}

func.func @index_arithmetic(%x: index) -> (index, index, index) {
  %zero = arith.constant 0 : index
  %a = arith.constant -9 : index
  %b = arith.constant 2 : index
  %same = shape.add %x, %zero : index, index -> index
  %product = shape.mul %a, %b : index, index -> index
  %quotient = shape.div %a, %b : index, index -> index
  return %same, %product, %quotient : index, index, index
}

func.func @extremes_of_same_operand(%s: !shape.shape, %n: !shape.size) -> (!shape.shape, !shape.size) {
  %max = shape.max %s, %s : !shape.shape, !shape.shape -> !shape.shape
  %min = shape.min %n, %n : !shape.size, !shape.size -> !shape.size
  return %max, %min : !shape.shape, !shape.size
}

func.func @size_casts_of_constants() -> (!shape.size, index) {
  %i = arith.constant 6 : index
  %n = shape.const_size 8
  %size = shape.index_to_size %i
  %index = shape.size_to_index %n : !shape.size
  return %size, %index : !shape.size, index
}

func.func @size_round_trips(%i: index, %n: !shape.size) -> (index, !shape.size) {
  %a = shape.index_to_size %i
  %index = shape.size_to_index %a : !shape.size
  %b = shape.size_to_index %n : !shape.size
  %size = shape.index_to_size %b
  return %index, %size : index, !shape.size
}

func.func @queries_of_constant_shape() -> (!shape.size, !shape.size, !shape.size, tensor<3xindex>) {
  %s = shape.const_shape [6, 2, 5] : !shape.shape
  %c = shape.const_size 1
  %rank = shape.rank %s : !shape.shape -> !shape.size
  %count = shape.num_elements %s : !shape.shape -> !shape.size
  %extent = shape.get_extent %s, %c : !shape.shape, !shape.size -> !shape.size
  %tensor = shape.to_extent_tensor %s : !shape.shape -> tensor<3xindex>
  return %rank, %count, %extent, %tensor : !shape.size, !shape.size, !shape.size, tensor<3xindex>
}

func.func @queries_of_constant_extent_tensor() -> (index, index, index, tensor<3xindex>) {
  %s = shape.const_shape [6, 2, 5] : tensor<3xindex>
  %c = arith.constant 1 : index
  %rank = shape.rank %s : tensor<3xindex> -> index
  %count = shape.num_elements %s : tensor<3xindex> -> index
  %extent = shape.get_extent %s, %c : tensor<3xindex>, index -> index
  %tensor = shape.to_extent_tensor %s : tensor<3xindex> -> tensor<3xindex>
  return %rank, %count, %extent, %tensor : index, index, index, tensor<3xindex>
}

func.func @dim_of_static_size(%t: tensor<?x7xf32>) -> (index, !shape.size) {
  %i = arith.constant 1 : index
  %n = shape.const_size 1
  %a = shape.dim %t, %i : tensor<?x7xf32>, index -> index
  %b = shape.dim %t, %n : tensor<?x7xf32>, !shape.size -> !shape.size
  return %a, %b : index, !shape.size
}

func.func @from_constant_extents() -> !shape.shape {
  %i = arith.constant 3 : index
  %n = shape.const_size 9
  %r = shape.from_extents %i, %n : index, !shape.size
  return %r : !shape.shape
}

func.func @concat_any_and_equality(%s: !shape.shape) -> (!shape.shape, !shape.shape, i1, i1) {
  %a = shape.const_shape [4, 1] : !shape.shape
  %b = shape.const_shape [3] : !shape.shape
  %both = shape.concat %a, %b : !shape.shape, !shape.shape -> !shape.shape
  %any = shape.any %s, %a : !shape.shape, !shape.shape -> !shape.shape
  %same = shape.shape_eq %a, %a : !shape.shape, !shape.shape
  %other = shape.shape_eq %a, %b : !shape.shape, !shape.shape
  return %both, %any, %same, %other : !shape.shape, !shape.shape, i1, i1
}

func.func @concat_of_extent_tensors() -> tensor<4xindex> {
  %a = arith.constant dense<3> : tensor<2xindex>
  %b = arith.constant dense<[5, 1]> : tensor<2xindex>
  %r = shape.concat %a, %b : tensor<2xindex>, tensor<2xindex> -> tensor<4xindex>
  return %r : tensor<4xindex>
}

func.func @split_from_both_ends() -> !shape.shape {
  %s = shape.const_shape [8, 3, 6] : !shape.shape
  %front = arith.constant 1 : index
  %back = arith.constant -1 : index
  %a, %b = "shape.split_at"(%s, %front) : (!shape.shape, index) -> (!shape.shape, !shape.shape)
  %c, %d = "shape.split_at"(%s, %back) : (!shape.shape, index) -> (!shape.shape, !shape.shape)
  %r = shape.concat %b, %c : !shape.shape, !shape.shape -> !shape.shape
  return %r : !shape.shape
}

func.func @broadcast_of_constants(%s: !shape.shape) -> (!shape.shape, !shape.shape) {
  %a = shape.const_shape [5, 1] : !shape.shape
  %b = shape.const_shape [3] : !shape.shape
  %all = shape.broadcast %a, %b : !shape.shape, !shape.shape -> !shape.shape
  %some = shape.broadcast %a, %s, %b : !shape.shape, !shape.shape, !shape.shape -> !shape.shape
  return %all, %some : !shape.shape, !shape.shape
}

func.func @broadcast_of_one_operand(%s: !shape.shape, %t: tensor<?xindex>) -> (!shape.shape, !shape.shape, tensor<2xindex>) {
  %same = shape.broadcast %s : !shape.shape -> !shape.shape
  %shape = shape.broadcast %t : tensor<?xindex> -> !shape.shape
  %cast = shape.broadcast %t : tensor<?xindex> -> tensor<2xindex>
  return %same, %shape, %cast : !shape.shape, !shape.shape, tensor<2xindex>
}

func.func @broadcast_of_redundant_operands(%a: tensor<?xindex>, %b: tensor<?xindex>) -> (tensor<?xindex>, tensor<?xindex>) {
  %empty = shape.const_shape [] : tensor<0xindex>
  %twice = shape.broadcast %a, %b, %a : tensor<?xindex>, tensor<?xindex>, tensor<?xindex> -> tensor<?xindex>
  %scalar = shape.broadcast %a, %empty, %b : tensor<?xindex>, tensor<0xindex>, tensor<?xindex> -> tensor<?xindex>
  return %twice, %scalar : tensor<?xindex>, tensor<?xindex>
}

func.func @broadcast_of_known_ranks(%a: tensor<2xindex>, %b: tensor<3xindex>) -> tensor<?xindex> {
  %r = shape.broadcast %a, %b : tensor<2xindex>, tensor<3xindex> -> tensor<?xindex>
  return %r : tensor<?xindex>
}

func.func @operands_that_are_cast(%a: tensor<2xindex>, %b: tensor<?xindex>) -> (tensor<?xindex>, !shape.witness) {
  %cast = tensor.cast %a : tensor<2xindex> to tensor<?xindex>
  %r = shape.broadcast %cast, %b : tensor<?xindex>, tensor<?xindex> -> tensor<?xindex>
  %w = shape.cstr_broadcastable %cast, %b : tensor<?xindex>, tensor<?xindex>
  return %r, %w : tensor<?xindex>, !shape.witness
}

func.func @is_broadcastable(%a: !shape.shape, %b: !shape.shape) -> (i1, i1) {
  %same = shape.is_broadcastable %a, %a : !shape.shape, !shape.shape
  %twice = shape.is_broadcastable %a, %b, %a : !shape.shape, !shape.shape, !shape.shape
  return %same, %twice : i1, i1
}

func.func @constraints_of_constants(%s: !shape.shape) -> (!shape.witness, !shape.witness, !shape.witness) {
  %a = shape.const_shape [5, 1] : !shape.shape
  %b = shape.const_shape [3] : !shape.shape
  %empty = shape.const_shape [] : !shape.shape
  %fits = shape.cstr_broadcastable %a, %b : !shape.shape, !shape.shape
  %scalar = shape.cstr_broadcastable %s, %empty : !shape.shape, !shape.shape
  %equal = shape.cstr_eq %a, %a : !shape.shape, !shape.shape
  return %fits, %scalar, %equal : !shape.witness, !shape.witness, !shape.witness
}

func.func @constraints_of_redundant_operands(%a: tensor<?xindex>, %b: tensor<?xindex>, %empty: tensor<0xindex>) -> (!shape.witness, !shape.witness, !shape.witness, !shape.witness) {
  %same = shape.cstr_broadcastable %a, %a : tensor<?xindex>, tensor<?xindex>
  %twice = shape.cstr_broadcastable %a, %b, %a : tensor<?xindex>, tensor<?xindex>, tensor<?xindex>
  %scalar = shape.cstr_broadcastable %a, %empty, %b : tensor<?xindex>, tensor<0xindex>, tensor<?xindex>
  %equal = shape.cstr_eq %a, %a : tensor<?xindex>, tensor<?xindex>
  return %same, %twice, %scalar, %equal : !shape.witness, !shape.witness, !shape.witness, !shape.witness
}

func.func @constraint_of_partly_known_shapes(%x: tensor<?x4xf32>, %y: tensor<1x4xf32>) -> !shape.witness {
  %a = shape.shape_of %x : tensor<?x4xf32> -> tensor<2xindex>
  %b = shape.shape_of %y : tensor<1x4xf32> -> tensor<2xindex>
  %w = shape.cstr_broadcastable %a, %b : tensor<2xindex>, tensor<2xindex>
  return %w : !shape.witness
}

func.func @require_of_constant() -> !shape.witness {
  %true = arith.constant true
  %w = shape.cstr_require %true, "holds"
  return %w : !shape.witness
}

func.func @all_of_constants(%w: !shape.witness) -> (!shape.witness, !shape.witness) {
  %yes = shape.const_witness true
  %no = shape.const_witness false
  %passes = shape.assuming_all %yes, %yes
  %fails = shape.assuming_all %w, %no
  return %passes, %fails : !shape.witness, !shape.witness
}

func.func @all_of_redundant_witnesses(%a: !shape.witness, %b: !shape.witness, %c: !shape.witness) -> (!shape.witness, !shape.witness, !shape.witness) {
  %one = shape.assuming_all %a
  %twice = shape.assuming_all %a, %b, %a
  %inner = shape.assuming_all %a, %b
  %nested = shape.assuming_all %inner, %c
  return %one, %twice, %nested : !shape.witness, !shape.witness, !shape.witness
}

func.func @all_of_equalities(%a: !shape.shape, %b: !shape.shape, %c: !shape.shape) -> !shape.witness {
  %ab = shape.cstr_eq %a, %b : !shape.shape, !shape.shape
  %bc = shape.cstr_eq %b, %c : !shape.shape, !shape.shape
  %w = shape.assuming_all %ab, %bc
  return %w : !shape.witness
}

func.func @all_of_subsumed_constraints(%a: !shape.shape, %b: !shape.shape, %c: !shape.shape) -> !shape.witness {
  %two = shape.cstr_broadcastable %a, %c : !shape.shape, !shape.shape
  %three = shape.cstr_broadcastable %a, %b, %c : !shape.shape, !shape.shape, !shape.shape
  %w = shape.assuming_all %two, %three
  return %w : !shape.witness
}

func.func @assuming_what_holds(%x: index) -> index {
  %w = shape.const_witness true
  %r = shape.assuming %w -> (index) {
    %square = arith.muli %x, %x : index
    shape.assuming_yield %square : index
  }
  return %r : index
}

func.func @assuming_with_unused_result(%w: !shape.witness, %x: index) -> !shape.size {
  %r, %unused = shape.assuming %w -> (index, index) {
    %square = arith.muli %x, %x : index
    shape.assuming_yield %square, %x : index, index
  }
  %size = shape.index_to_size %r
  return %size : !shape.size
}

func.func @shape_of_static_type(%t: tensor<3x8xf32>, %m: memref<5xi8>) -> (tensor<2xindex>, tensor<?xindex>) {
  %exact = shape.shape_of %t : tensor<3x8xf32> -> tensor<2xindex>
  %loose = shape.shape_of %m : memref<5xi8> -> tensor<?xindex>
  return %exact, %loose : tensor<2xindex>, tensor<?xindex>
}

func.func @uses_of_shape_of(%t: tensor<?x8xf32>, %i: index) -> (tensor<2xindex>, index, index, !shape.size) {
  %s = shape.shape_of %t : tensor<?x8xf32> -> tensor<?xindex>
  %cast = tensor.cast %s : tensor<?xindex> to tensor<2xindex>
  %extent = tensor.extract %s[%i] : tensor<?xindex>
  %rank = shape.rank %s : tensor<?xindex> -> index
  %size = shape.rank %s : tensor<?xindex> -> !shape.size
  return %cast, %extent, %rank, %size : tensor<2xindex>, index, index, !shape.size
}

func.func @shape_of_reshape_by_same_type(%t: tensor<*xf32>, %s: tensor<?xindex>) -> tensor<?xindex> {
  %reshaped = tensor.reshape %t(%s) : (tensor<*xf32>, tensor<?xindex>) -> tensor<*xf32>
  %r = shape.shape_of %reshaped : tensor<*xf32> -> tensor<?xindex>
  return %r : tensor<?xindex>
}

func.func @shape_of_reshape_by_known_rank(%t: tensor<*xf32>, %s: tensor<2xindex>) -> tensor<?xindex> {
  %reshaped = tensor.reshape %t(%s) : (tensor<*xf32>, tensor<2xindex>) -> tensor<*xf32>
  %r = shape.shape_of %reshaped : tensor<*xf32> -> tensor<?xindex>
  return %r : tensor<?xindex>
}

func.func @shape_of_reshape_by_integers(%t: tensor<*xf32>, %s: tensor<?xi32>) -> tensor<?xindex> {
  %reshaped = tensor.reshape %t(%s) : (tensor<*xf32>, tensor<?xi32>) -> tensor<*xf32>
  %r = shape.shape_of %reshaped : tensor<*xf32> -> tensor<?xindex>
  return %r : tensor<?xindex>
}

func.func @cast_of_constant_shape() -> tensor<2xindex> {
  %s = shape.const_shape [7, 4] : tensor<2xindex>
  %loose = tensor.cast %s : tensor<2xindex> to tensor<?xindex>
  %r = tensor.cast %loose : tensor<?xindex> to tensor<2xindex>
  return %r : tensor<2xindex>
}
