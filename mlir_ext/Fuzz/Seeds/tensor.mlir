// Inputs for the rewrites of `tensor` that generated programs seldom reach.

func.func @bitcast_twice(%t: tensor<3xf32>) -> tensor<3xi32> {
  %a = tensor.bitcast %t : tensor<3xf32> to tensor<3xui32>
  %b = tensor.bitcast %a : tensor<3xui32> to tensor<3xi32>
  return %b : tensor<3xi32>
}

func.func @element_of_an_index_cast(%t: tensor<3xi16>, %i: index) -> index {
  %a = arith.index_cast %t : tensor<3xi16> to tensor<3xindex>
  %r = tensor.extract %a[%i] : tensor<3xindex>
  return %r : index
}

func.func @element_of_a_generated_tensor(%n: index, %i: index, %j: index) -> index {
  %t = tensor.generate %n {
  ^bb0(%row: index, %column: index):
    %x = arith.subi %row, %column : index
    tensor.yield %x : index
  } : tensor<?x3xindex>
  %r = tensor.extract %t[%i, %j] : tensor<?x3xindex>
  return %r : index
}

func.func @pad_rows_then_columns(%t: tensor<6x6xi32>) -> tensor<4x5xi32> {
  %zero = arith.constant 0 : i32
  %rows = tensor.extract_slice %t[1, 0] [3, 6] [1, 1] : tensor<6x6xi32> to tensor<3x6xi32>
  %a = tensor.pad %rows low[0, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : i32
  } : tensor<3x6xi32> to tensor<4x6xi32>
  %columns = tensor.extract_slice %a[0, 2] [4, 3] [1, 1] : tensor<4x6xi32> to tensor<4x3xi32>
  %b = tensor.pad %columns low[0, 0] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : i32
  } : tensor<4x3xi32> to tensor<4x5xi32>
  return %b : tensor<4x5xi32>
}

func.func @reshape_a_constant() -> (tensor<6xi32>, tensor<2x3x1xi32>) {
  %t = arith.constant dense<5> : tensor<2x3xi32>
  %a = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %b = tensor.expand_shape %t [[0], [1, 2]] output_shape [2, 3, 1] : tensor<2x3xi32> into tensor<2x3x1xi32>
  return %a, %b : tensor<6xi32>, tensor<2x3x1xi32>
}

func.func @reshape_a_splat(%x: f32) -> (tensor<6xf32>, tensor<2x3x1xf32>) {
  %t = tensor.splat %x : tensor<2x3xf32>
  %a = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %b = tensor.expand_shape %t [[0], [1, 2]] output_shape [2, 3, 1] : tensor<2x3xf32> into tensor<2x3x1xf32>
  return %a, %b : tensor<6xf32>, tensor<2x3x1xf32>
}

func.func @reshape_elements(%x: i8, %y: i8) -> (tensor<4xi8>, tensor<2x1x2xi8>) {
  %t = tensor.from_elements %x, %y, %y, %y : tensor<2x2xi8>
  %a = tensor.collapse_shape %t [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>
  %b = tensor.expand_shape %t [[0, 1], [2]] output_shape [2, 1, 2] : tensor<2x2xi8> into tensor<2x1x2xi8>
  return %a, %b : tensor<4xi8>, tensor<2x1x2xi8>
}

func.func @insert_a_slice_of_known_size(%part: tensor<?x?xi32>, %t: tensor<5x5xi32>, %n: index) -> tensor<5x5xi32> {
  %c2 = arith.constant 2 : index
  %r = tensor.insert_slice %part into %t[1, 0] [%c2, %n] [1, 1] : tensor<?x?xi32> into tensor<5x5xi32>
  return %r : tensor<5x5xi32>
}

func.func @insert_rows_of_known_size(%row: tensor<1x?xi32>, %t: tensor<4x5xi32>) -> tensor<4x5xi32> {
  %c3 = arith.constant 3 : index
  %r = scf.forall (%i) in (4) shared_outs(%out = %t) -> tensor<4x5xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[%i, 1] [1, %c3] [1, 1] : tensor<1x?xi32> into tensor<4x5xi32>
    }
  }
  return %r : tensor<4x5xi32>
}

func.func @gather_from_a_splat(%where: tensor<3x1xindex>) -> tensor<3x1x2xf32> {
  %t = arith.constant dense<1.5> : tensor<4x2xf32>
  %r = tensor.gather %t[%where] gather_dims([0]) : (tensor<4x2xf32>, tensor<3x1xindex>) -> tensor<3x1x2xf32>
  return %r : tensor<3x1x2xf32>
}

func.func @insert_into_an_equal_splat(%i: index) -> tensor<4xf32> {
  %x = arith.constant 0.0 : f32
  %t = arith.constant dense<0.0> : tensor<4xf32>
  %r = tensor.insert %x into %t[%i] : tensor<4xf32>
  return %r : tensor<4xf32>
}
