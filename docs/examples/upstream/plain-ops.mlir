// On none of these would upstream's patterns and folders do anything, but for the last sum.
func.func @scalars(%a: i32, %b: i32, %x: f32, %y: f32) -> (i32, i1, f32, i32) {
  %seven = arith.constant 7 : i32
  %product = arith.muli %a, %seven : i32
  %sum = arith.addi %product, %b : i32
  %other = arith.addi %a, %b : i32
  %least = arith.minsi %sum, %other : i32
  %less = arith.cmpi slt, %least, %seven : i32
  %z = arith.mulf %x, %y : f32
  %l = llvm.add %a, %b : i32
  %m = llvm.sub %l, %a : i32
  %c = llvm.icmp "slt" %m, %b : i32
  cf.cond_br %c, ^first, ^second
^first:
  return %least, %less, %z, %a : i32, i1, f32, i32
^second:
  %zero = arith.constant 0 : i32
  %same = arith.addi %b, %zero : i32
  return %least, %less, %z, %same : i32, i1, f32, i32
}

func.func @tensors(%t: tensor<8xf32>, %u: tensor<2xf32>, %i: index, %n: index) -> tensor<8xf32> {
  %one = arith.constant 1 : index
  %r = scf.for %k = %i to %n step %one iter_args(%so_far = %t) -> tensor<8xf32> {
    %part = tensor.extract_slice %so_far[%k] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %empty = tensor.empty() : tensor<2xf32>
    %new = linalg.generic {indexing_maps = [affine_map<(d) -> (d)>, affine_map<(d) -> (d)>], iterator_types = ["parallel"]}
        ins(%part : tensor<2xf32>) outs(%empty : tensor<2xf32>) {
    ^bb0(%in: f32, %out: f32):
      %square = arith.mulf %in, %in : f32
      linalg.yield %square : f32
    } -> tensor<2xf32>
    %next = tensor.insert_slice %new into %so_far[%k] [2] [1] : tensor<2xf32> into tensor<8xf32>
    scf.yield %next : tensor<8xf32>
  }
  %s = scf.forall (%k) in (4) shared_outs(%out = %r) -> tensor<8xf32> {
    %at = affine.apply affine_map<(k) -> (k * 2)>(%k)
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %u into %out[%at] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return %s : tensor<8xf32>
}

func.func @buffers(%m: memref<8xf32>, %i: index, %n: index) -> memref<2xf32> {
  %one = arith.constant 1 : index
  %copy = memref.alloc() : memref<2xf32>
  %part = memref.subview %m[%i] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
  %square = memref.reinterpret_cast %m to offset: [0], sizes: [2, 2], strides: [2, 1] : memref<8xf32> to memref<2x2xf32>
  scf.parallel (%k) = (%i) to (%n) step (%one) {
    %x = memref.load %part[%k] : memref<2xf32, strided<[1], offset: ?>>
    memref.store %x, %copy[%k] : memref<2xf32>
  }
  affine.for %k = 0 to 2 {
    %x = affine.load %square[%k, %k] : memref<2x2xf32>
    affine.store %x, %copy[%k] : memref<2xf32>
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.terminator
  }
  return %copy : memref<2xf32>
}
