// Inputs for the rewrites of `vector` that generated programs seldom reach.

func.func @rows_of_a_mask(%n: index) -> (vector<4xi1>, vector<4xi1>) {
  %c2 = arith.constant 2 : index
  %m = vector.create_mask %c2, %n : vector<3x4xi1>
  %inside = vector.extract %m[1] : vector<4xi1> from vector<3x4xi1>
  %outside = vector.extract %m[2] : vector<4xi1> from vector<3x4xi1>
  return %inside, %outside : vector<4xi1>, vector<4xi1>
}

func.func @row_of_a_shape_cast(%v: vector<6xi32>) -> vector<2x3xi32> {
  %a = vector.shape_cast %v : vector<6xi32> to vector<1x2x3xi32>
  %r = vector.extract %a[0] : vector<2x3xi32> from vector<1x2x3xi32>
  return %r : vector<2x3xi32>
}

func.func @row_of_elements(%x: i8, %y: i8, %z: i8) -> vector<2xi8> {
  %v = vector.from_elements %x, %y, %z, %x : vector<2x2xi8>
  %r = vector.extract %v[1] : vector<2xi8> from vector<2x2xi8>
  return %r : vector<2xi8>
}

func.func @put_a_slice_back(%v: vector<3x4xi32>) -> vector<3x4xi32> {
  %s = vector.extract_strided_slice %v {offsets = [1, 1], sizes = [2, 2], strides = [1, 1]} : vector<3x4xi32> to vector<2x2xi32>
  %r = vector.insert_strided_slice %s, %v {offsets = [1, 1], strides = [1, 1]} : vector<2x2xi32> into vector<3x4xi32>
  return %r : vector<3x4xi32>
}

func.func @insert_a_splat_into_a_splat(%x: f32) -> (vector<3x4xf32>, vector<3x4xf32>) {
  %row = vector.broadcast %x : f32 to vector<4xf32>
  %all = vector.broadcast %x : f32 to vector<3x4xf32>
  %a = vector.insert %row, %all[2] : vector<4xf32> into vector<3x4xf32>
  %b = vector.insert_strided_slice %row, %all {offsets = [1, 0], strides = [1]} : vector<4xf32> into vector<3x4xf32>
  return %a, %b : vector<3x4xf32>, vector<3x4xf32>
}

func.func @transpose_masks(%n: index, %k: index) -> (vector<4x3xi1>, vector<4x3xi1>) {
  %dynamic = vector.create_mask %n, %k : vector<3x4xi1>
  %static = vector.constant_mask [2, 1] : vector<3x4xi1>
  %a = vector.transpose %dynamic, [1, 0] : vector<3x4xi1> to vector<4x3xi1>
  %b = vector.transpose %static, [1, 0] : vector<3x4xi1> to vector<4x3xi1>
  return %a, %b : vector<4x3xi1>, vector<4x3xi1>
}

func.func @transpose_elements(%x: i8, %y: i8, %z: i8) -> vector<3x2xi8> {
  %v = vector.from_elements %x, %y, %z, %z, %x, %x : vector<2x3xi8>
  %r = vector.transpose %v, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  return %r : vector<3x2xi8>
}

func.func @transpose_a_unit_dimension(%v: vector<6xi32>) -> vector<2x3x1xi32> {
  %a = vector.shape_cast %v : vector<6xi32> to vector<2x1x3xi32>
  %r = vector.transpose %a, [0, 2, 1] : vector<2x1x3xi32> to vector<2x3x1xi32>
  return %r : vector<2x3x1xi32>
}

func.func @transpose_and_slice_a_splat(%x: i32) -> (vector<4x3xi32>, vector<2x4xi32>) {
  %v = vector.broadcast %x : i32 to vector<3x4xi32>
  %a = vector.transpose %v, [1, 0] : vector<3x4xi32> to vector<4x3xi32>
  %b = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : vector<3x4xi32> to vector<2x4xi32>
  return %a, %b : vector<4x3xi32>, vector<2x4xi32>
}

func.func @slice_masks(%k: index) -> (vector<2x2xi1>, vector<2x4xi1>) {
  %c2 = arith.constant 2 : index
  %static = vector.constant_mask [2, 3] : vector<3x4xi1>
  %dynamic = vector.create_mask %c2, %k : vector<3x4xi1>
  %a = vector.extract_strided_slice %static {offsets = [1, 2], sizes = [2, 2], strides = [1, 1]} : vector<3x4xi1> to vector<2x2xi1>
  %b = vector.extract_strided_slice %dynamic {offsets = [1], sizes = [2], strides = [1]} : vector<3x4xi1> to vector<2x4xi1>
  return %a, %b : vector<2x2xi1>, vector<2x4xi1>
}

func.func @insert_part_of_a_written_tensor(%v: vector<4xi32>, %scratch: tensor<4xi32>, %t: tensor<9xi32>, %n: index) -> tensor<9xi32> {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %v, %scratch[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  %s = tensor.extract_slice %w[0] [%n] [1] : tensor<4xi32> to tensor<?xi32>
  %r = tensor.insert_slice %s into %t[2] [%n] [1] : tensor<?xi32> into tensor<9xi32>
  return %r : tensor<9xi32>
}

func.func @read_back_transposed_and_broadcast(%v: vector<2x3xi32>, %t: tensor<4x4xi32>, %pad: i32) -> vector<3x5x2xi32> {
  %c1 = arith.constant 1 : index
  %w = vector.transfer_write %v, %t[%c1, %c1] {in_bounds = [true, true]} : vector<2x3xi32>, tensor<4x4xi32>
  %r = vector.transfer_read %w[%c1, %c1], %pad {in_bounds = [true, true, true], permutation_map = affine_map<(i, j) -> (j, 0, i)>} : tensor<4x4xi32>, vector<3x5x2xi32>
  return %r : vector<3x5x2xi32>
}

func.func @mask_without_an_op(%m: vector<4xi1>, %v: vector<4xf32>, %other: vector<4xf32>) -> vector<4xf32> {
  %r = vector.mask %m, %other { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}

func.func @add_to_a_contraction(%m: vector<2x3xi32>, %v: vector<3xi32>, %bias: vector<2xi32>) -> vector<2xi32> {
  %zero = arith.constant dense<0> : vector<2xi32>
  %p = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %m, %v, %zero : vector<2x3xi32>, vector<3xi32> into vector<2xi32>
  %r = arith.addi %p, %bias : vector<2xi32>
  return %r : vector<2xi32>
}

func.func @elements_of_a_broadcast(%v: vector<2x1xi32>) -> (i32, i32, i32) {
  %b = vector.broadcast %v : vector<2x1xi32> to vector<2x2x2xi32>
  %e:8 = vector.to_elements %b : vector<2x2x2xi32>
  return %e#1, %e#2, %e#5 : i32, i32, i32
}

func.func @reduce_no_dimension(%v: vector<3xi32>) -> vector<3xi32> {
  %zero = arith.constant dense<0> : vector<3xi32>
  %r = vector.multi_reduction <add>, %v, %zero [] : vector<3xi32> to vector<3xi32>
  return %r : vector<3xi32>
}
