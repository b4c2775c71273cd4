// No row names these folders. Each would misread a constant, or give what does not fit its result.
// RUN: mlir-ext-opt %s --ext-canonicalize=test-convergence | mlir-opt -o %t

func.func @bitcast_of_foreign_constant() -> f32 {
  %a = llvm.mlir.poison : i32
  %r = arith.bitcast %a : i32 to f32
  return %r : f32
}

func.func @cmpi_self_dynamic_shape(%x: tensor<?xi32>) -> (tensor<?xi1>) {
  %r = arith.cmpi eq, %x, %x : tensor<?xi32>
  return %r : tensor<?xi1>
}

func.func @xori_self_dynamic_shape(%x: tensor<?xi32>) -> (tensor<?xi32>) {
  %r = arith.xori %x, %x : tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @from_elements_undef() -> vector<2xi32> {
  %a = llvm.mlir.undef : i32
  %b = arith.constant 5 : i32
  %r = vector.from_elements %a, %b : vector<2xi32>
  return %r : vector<2xi32>
}

func.func @transpose_identity_changes_encoding(%a: tensor<2x3xi32, "e">, %b: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = linalg.transpose ins(%a : tensor<2x3xi32, "e">) outs(%b : tensor<2x3xi32>) permutation = [0, 1]
  return %r : tensor<2x3xi32>
}

func.func @tosa_reshape_constant_inferred_size() -> tensor<2x2xi32> {
  %c = "tosa.const"() <{values = dense<[1, 2, 3, 4]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %s = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a = tosa.reshape %c, %s : (tensor<4xi32>, !tosa.shape<2>) -> tensor<2x2xi32>
  return %a : tensor<2x2xi32>
}

func.func @tosa_abs_twice_type(%x: tensor<2xf32>) -> tensor<?xf32> {
  %a = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
  %b = tosa.abs %a : (tensor<2xf32>) -> tensor<?xf32>
  return %b : tensor<?xf32>
}

func.func @tosa_add_dynamic_result() -> tensor<?xi32> {
  %l = "tosa.const"() <{values = dense<3> : tensor<2xi32>}> : () -> tensor<2xi32>
  %a = tosa.add %l, %l : (tensor<2xi32>, tensor<2xi32>) -> tensor<?xi32>
  return %a : tensor<?xi32>
}

func.func @tosa_select_type(%p: tensor<2xi1>, %x: tensor<2xf32>) -> tensor<?xf32> {
  %b = tosa.select %p, %x, %x : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<?xf32>
  return %b : tensor<?xf32>
}

func.func @to_tensor_encoding(%t: tensor<4xf32, "e">) -> tensor<4xf32> {
  %m = bufferization.to_buffer %t : tensor<4xf32, "e"> to memref<4xf32>
  %r = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @shape_add_zero_changes_type(%x: index) -> !shape.size {
  %zero = arith.constant 0 : index
  %r = shape.add %x, %zero : index, index -> !shape.size
  return %r : !shape.size
}

func.func @shape_concat_of_poison() -> !shape.shape {
  %p = ub.poison : !shape.shape
  %r = shape.concat %p, %p : !shape.shape, !shape.shape -> !shape.shape
  return %r : !shape.shape
}

func.func @shape_concat_to_dynamic_tensor() -> tensor<?xindex> {
  %a = shape.const_shape [2, 3] : tensor<2xindex>
  %r = shape.concat %a, %a : tensor<2xindex>, tensor<2xindex> -> tensor<?xindex>
  return %r : tensor<?xindex>
}

func.func @shape_size_of_opaque_constant() -> !shape.size {
  %c = "emitc.constant"() <{value = #emitc.opaque<"N">}> : () -> index
  %r = shape.index_to_size %c
  return %r : !shape.size
}

func.func @spirv_add_of_foreign_constant() -> i32 {
  %a = llvm.mlir.constant(1 : index) : i32
  %r = spirv.IAdd %a, %a : i32
  return %r : i32
}

func.func @llvm_extract_of_zeroed_target_type() -> !llvm.target<"foo"> {
  %c = llvm.mlir.zero : !llvm.array<2 x target<"foo">>
  %r = llvm.extractvalue %c[1] : !llvm.array<2 x target<"foo">>
  return %r : !llvm.target<"foo">
}

func.func @sparse_indices() -> tensor<3xindex> {
  %zeros = arith.constant sparse<> : tensor<3xindex>
  %r = math.ctlz %zeros : tensor<3xindex>
  return %r : tensor<3xindex>
}
