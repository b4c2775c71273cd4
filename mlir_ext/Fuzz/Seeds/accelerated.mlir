// Ops on both sides of the predictions, for those that other programs seldom reach.

func.func @accesses_of_casts(%m: memref<8x8xf32>, %x: f32, %i: index) -> (f32, memref<2x2xf32, strided<[?, 1], offset: ?>>) {
  %open = memref.cast %m : memref<8x8xf32> to memref<?x?xf32>
  affine.store %x, %open[0, symbol(%i)] : memref<?x?xf32>
  %y = affine.load %open[1, symbol(%i)] : memref<?x?xf32>
  %part = memref.subview %open[%i, 0] [2, 2] [1, 1] : memref<?x?xf32> to memref<2x2xf32, strided<[?, 1], offset: ?>>
  memref.dealloc %open : memref<?x?xf32>
  return %y, %part : f32, memref<2x2xf32, strided<[?, 1], offset: ?>>
}

func.func @vector_accesses(%m: memref<64xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %twice = affine.apply affine_map<(i) -> (i * 2)>(%i)
    %composed = affine.vector_load %m[%twice] : memref<64xf32>, vector<2xf32>
    %plain = affine.vector_load %m[%i + symbol(%n)] : memref<64xf32>, vector<2xf32>
    affine.vector_store %plain, %m[%twice] : memref<64xf32>, vector<2xf32>
    affine.vector_store %composed, %m[%i + symbol(%n)] : memref<64xf32>, vector<2xf32>
    affine.prefetch %m[%twice], read, locality<1>, data : memref<64xf32>
    affine.prefetch %m[%i + symbol(%n)], read, locality<1>, data : memref<64xf32>
  }
  return
}

func.func @max_of_max(%a: index, %b: index) -> index {
  %inner = affine.max affine_map<()[a] -> (a, 4)>()[%a]
  %outer = affine.max affine_map<()[m, b] -> (m, b)>()[%inner, %b]
  return %outer : index
}

func.func @negations_and_pairs(%a: i32, %b: i32, %x: f32) -> (i32, i32, f32, i32) {
  %minus_one = arith.constant -1 : i32
  %zero = arith.constant -0.0 : f32
  %negated = arith.muli %b, %minus_one : i32
  %right = arith.addi %a, %negated : i32
  %left = arith.addi %negated, %a : i32
  %same = arith.addf %x, %zero : f32
  %wide = arith.index_castui %a : i32 to index
  %back = arith.index_castui %wide : index to i32
  return %right, %left, %same, %back : i32, i32, f32, i32
}

func.func @constants_around_a_difference(%a: i32) -> (i32, i32) {
  %three = arith.constant 3 : i32
  %five = arith.constant 5 : i32
  %from = arith.subi %three, %a : i32
  %less = arith.subi %a, %three : i32
  %first = arith.addi %from, %five : i32
  %second = arith.addi %less, %five : i32
  return %first, %second : i32, i32
}

func.func @contraction_plus_addend(%a: vector<2xf32>, %b: vector<2xf32>, %x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %dot = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"], kind = #vector.kind<add>} %a, %b, %zero : vector<2xf32>, vector<2xf32> into f32
  %sum = arith.addf %dot, %x fastmath<fast> : f32
  return %sum : f32
}

func.func @linalg_on_casts(%m: memref<2x2x2xf32>, %n: memref<2x2x2xf32>) {
  %open = memref.cast %m : memref<2x2x2xf32> to memref<?x2x2xf32>
  linalg.batch_matmul ins(%open, %open : memref<?x2x2xf32>, memref<?x2x2xf32>) outs(%n : memref<2x2x2xf32>)
  linalg.batch_matmul ins(%m, %m : memref<2x2x2xf32>, memref<2x2x2xf32>) outs(%n : memref<2x2x2xf32>)
  linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      outs(%open : memref<?x2x2xf32>) {
  ^bb0(%x: f32):
    %square = arith.mulf %x, %x : f32
    linalg.yield %square : f32
  }
  return
}

func.func @reinterpretations(%m: memref<?xf32>, %at: index) -> (memref<4xf32>, memref<4xf32, strided<[1], offset: ?>>, memref<?xf32>) {
  %four = arith.constant 4 : index
  %fixed = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<?xf32> to memref<4xf32>
  %moved = memref.reinterpret_cast %m to offset: [%at], sizes: [4], strides: [1] : memref<?xf32> to memref<4xf32, strided<[1], offset: ?>>
  %sized = memref.reinterpret_cast %m to offset: [0], sizes: [%four], strides: [1] : memref<?xf32> to memref<?xf32>
  return %fixed, %moved, %sized : memref<4xf32>, memref<4xf32, strided<[1], offset: ?>>, memref<?xf32>
}

func.func @insertions_of_open_sources(%t: tensor<8xf32>, %part: tensor<?xf32>, %x: f32, %i: index) -> (tensor<8xf32>, tensor<?xf32>) {
  %two = arith.constant 2 : index
  %open = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %changed = tensor.insert %x into %open[%i] : tensor<?xf32>
  %once = tensor.insert_slice %part into %t[%i] [%two] [1] : tensor<?xf32> into tensor<8xf32>
  %all = scf.forall (%k) in (4) shared_outs(%out = %once) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%k] [%two] [1] : tensor<?xf32> into tensor<8xf32>
    }
  }
  return %all, %changed : tensor<8xf32>, tensor<?xf32>
}

llvm.func @scale(f32) -> f32

func.func @lowered_floats(%x: f32, %y: f32, %p: !llvm.ptr) -> f32 {
  %one = llvm.mlir.constant(1.0 : f32) : f32
  %sum = llvm.fadd %x, %one : f32
  %product = llvm.fmul %sum, %y : f32
  %difference = llvm.fsub %product, %x : f32
  %quotient = llvm.fdiv %difference, %one : f32
  %less = llvm.fcmp "olt" %quotient, %y : f32
  %chosen = llvm.select %less, %x, %quotient : i1, f32
  llvm.store %chosen, %p : f32, !llvm.ptr
  llvm.cond_br %less, ^scaled, ^end(%chosen : f32)
^scaled:
  %old = llvm.load %p : !llvm.ptr -> f32
  %new = llvm.call @scale(%old) : (f32) -> f32
  llvm.br ^end(%new : f32)
^end(%result: f32):
  return %result : f32
}
