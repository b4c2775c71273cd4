// Inputs on which the folders and canonicalization patterns of the sparse_tensor dialect fire.

#rows = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
#columns = #sparse_tensor.encoding<{map = (i, j) -> (j : dense, i : compressed)}>
#rotated = #sparse_tensor.encoding<{map = (i, j, k) -> (k : dense, i : dense, j : compressed)}>
#blocks = #sparse_tensor.encoding<{map = (i, j) -> (i floordiv 2 : dense, j floordiv 4 : compressed, i mod 2 : dense, j mod 4 : dense)}>
#levels = #sparse_tensor.encoding<{map = (i, j, k, l) -> (i : dense, j : compressed, k : dense, l : dense)}>
#coo = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>

func.func @convert_to_same_type(%x: tensor<4x8xf32, #rows>) -> tensor<4x8xf32, #rows> {
  %same = sparse_tensor.convert %x : tensor<4x8xf32, #rows> to tensor<4x8xf32, #rows>
  return %same : tensor<4x8xf32, #rows>
}

func.func @convert_constant() -> tensor<?x2xi32, #rows> {
  %dense = arith.constant dense<[[0, 5], [7, 0]]> : tensor<2x2xi32>
  %same = sparse_tensor.convert %dense : tensor<2x2xi32> to tensor<2x2xi32>
  %sparse = sparse_tensor.convert %same : tensor<2x2xi32> to tensor<?x2xi32, #rows>
  return %sparse : tensor<?x2xi32, #rows>
}

func.func @translate_by_identity(%i: index, %j: index) -> (index, index) {
  %a, %b = sparse_tensor.crd_translate dim_to_lvl [%i, %j] as #rows : index, index
  return %a, %b : index, index
}

func.func @translate_by_permutation(%i: index, %j: index, %k: index) -> (index, index) {
  %level:3 = sparse_tensor.crd_translate dim_to_lvl [%i, %j, %k] as #rotated : index, index, index
  %dim:3 = sparse_tensor.crd_translate lvl_to_dim [%i, %j, %k] as #rotated : index, index, index
  return %level#0, %dim#0 : index, index
}

func.func @translate_there_and_back(%i: index, %j: index) -> (index, index) {
  %level:4 = sparse_tensor.crd_translate dim_to_lvl [%i, %j] as #blocks : index, index, index, index
  %a, %b = sparse_tensor.crd_translate lvl_to_dim [%level#0, %level#1, %level#2, %level#3] as #blocks : index, index
  return %a, %b : index, index
}

func.func @size_of_level(%x: tensor<4x8xf32, #columns>, %y: tensor<?x8xf32, #blocks>) -> (index, index, index) {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %a = sparse_tensor.lvl %x, %one : tensor<4x8xf32, #columns>
  %b = sparse_tensor.lvl %y, %one : tensor<?x8xf32, #blocks>
  %c = sparse_tensor.lvl %y, %two : tensor<?x8xf32, #blocks>
  return %a, %b, %c : index, index, index
}

func.func @reinterpret_as_same_type(%x: tensor<4x8xf32, #rows>) -> tensor<4x8xf32, #rows> {
  %same = sparse_tensor.reinterpret_map %x : tensor<4x8xf32, #rows> to tensor<4x8xf32, #rows>
  return %same : tensor<4x8xf32, #rows>
}

func.func @reinterpret_there_and_back(%x: tensor<6x8xf32, #blocks>) -> tensor<6x8xf32, #blocks> {
  %flat = sparse_tensor.reinterpret_map %x : tensor<6x8xf32, #blocks> to tensor<3x2x2x4xf32, #levels>
  %same = sparse_tensor.reinterpret_map %flat : tensor<3x2x2x4xf32, #levels> to tensor<6x8xf32, #blocks>
  return %same : tensor<6x8xf32, #blocks>
}

func.func @reorder_ordered_coo(%x: tensor<4x8xf32, #coo>) -> tensor<4x8xf32, #coo> {
  %same = sparse_tensor.reorder_coo quick_sort %x : tensor<4x8xf32, #coo> to tensor<4x8xf32, #coo>
  return %same : tensor<4x8xf32, #coo>
}

func.func @get_what_was_set(%size: index, %count: index) -> (index, index, index) {
  %empty = sparse_tensor.storage_specifier.init : !sparse_tensor.storage_specifier<#rows>
  %sized = sparse_tensor.storage_specifier.set %empty lvl_sz at 1 with %size : !sparse_tensor.storage_specifier<#rows>
  %full = sparse_tensor.storage_specifier.set %sized val_mem_sz with %count : !sparse_tensor.storage_specifier<#rows>
  %a = sparse_tensor.storage_specifier.get %full val_mem_sz : !sparse_tensor.storage_specifier<#rows>
  %b = sparse_tensor.storage_specifier.get %full lvl_sz at 1 : !sparse_tensor.storage_specifier<#rows>
  %c = sparse_tensor.storage_specifier.get %full lvl_sz at 0 : !sparse_tensor.storage_specifier<#rows>
  return %a, %b, %c : index, index, index
}

func.func @iterate_with_unused_coordinate(%x: tensor<4x8xf32, #coo>, %start: index) -> index {
  %space = sparse_tensor.extract_iteration_space %x lvls = 0 to 2 : tensor<4x8xf32, #coo> -> !sparse_tensor.iter_space<#coo, lvls = 0 to 2>
  %total = sparse_tensor.iterate %it in %space at (%row, %column) iter_args(%sum = %start) : !sparse_tensor.iter_space<#coo, lvls = 0 to 2> -> index {
    %next = arith.addi %sum, %column : index
    sparse_tensor.yield %next : index
  }
  return %total : index
}
