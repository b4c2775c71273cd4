// RUN: mlir-ext-opt %s --ext-affine-loop-normalize=remarks --verify-diagnostics | same-behavior %s - | FileCheck %s
// RUN: mlir-ext-opt %s --pass-pipeline='builtin.module(func.func(ext-affine-loop-normalize{promote-single-iter}))' \
// RUN:   | same-behavior %s - | FileCheck %s --check-prefix=PROMOTE

func.func private @see(index)

// CHECK-LABEL: @max_and_min_bounds
// CHECK: %[[START:.*]] = affine.max
// CHECK: %[[END:.*]] = affine.max {{.*}}%[[START]]]
// CHECK: affine.for %{{.*}} = 0 to affine_map<{{.*}}[%[[END]], %[[START]]] {{.*}}) -> (index) {
// CHECK-NOT: step
// CHECK: affine.load
func.func @max_and_min_bounds(%m: index, %n: index, %data: memref<32xindex>) -> index {
  %sum = affine.for %i = max affine_map<()[m] -> (m, 2)>()[%m] to min affine_map<()[n] -> (n, 30)>()[%n] step 4
      iter_args(%x = %m) -> index {
    %v = affine.load %data[%i] : memref<32xindex>
    %next = arith.addi %x, %v : index
    affine.yield %next : index
  }
  return %sum : index
}

// CHECK-LABEL: @parallel_groups
// CHECK: affine.parallel ({{.*}}) = (0, 0, 0) to ({{.*}} ceildiv 2, 1, {{.*}}) reduce
// PROMOTE-LABEL: @parallel_groups
// PROMOTE: affine.parallel ({{.*}}) = (0, 0) to
func.func @parallel_groups(%n: index) -> i64 {
  %sum = affine.parallel (%i, %j, %k) = (1, 6, max(-2, symbol(%n) - 4)) to (min(9, symbol(%n)), 8, 5) step (2, 3, 1)
      reduce ("addi") -> i64 {
    %v = affine.apply affine_map<(i, j, k) -> (i * 100 + j * 10 + k)>(%i, %j, %k)
    %term = arith.index_cast %v : index to i64
    affine.yield %term : i64
  }
  return %sum : i64
}

// CHECK-LABEL: @once_or_perhaps_never
// CHECK: affine.for %{{.*}} = 0 to 1 {
// PROMOTE-LABEL: @once_or_perhaps_never
// PROMOTE-NOT: affine.for
// PROMOTE: call @see
// PROMOTE-COUNT-2: affine.for
func.func @once_or_perhaps_never(%n: index) {
  affine.for %i = %n to affine_map<()[n] -> (n + 2)>()[%n] step 2 {
    func.call @see(%i) : (index) -> ()
  }
  affine.for %i = 3 to min affine_map<()[n] -> (n, 4)>()[%n] {
    func.call @see(%i) : (index) -> ()
  }
  affine.for %i = 3 to 3 {
    func.call @see(%i) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @obstacles
func.func @obstacles(%data: memref<16xindex>) {
  // expected-remark @+1 {{a constant would overflow}}
  affine.for %i = -9000000000000000000 to 9000000000000000000 step 6000000000000000000 {
    func.call @see(%i) : (index) -> ()
  }
  affine.for %i = 0 to 8 {
    // expected-remark @+1 {{a max over outer induction variables}}
    affine.for %j = max affine_map<(i) -> (i, 3)>(%i) to 12 step 2 {
      affine.store %i, %data[%j] : memref<16xindex>
    }
  }
  return
}

// PROMOTE-LABEL: @result_is_a_symbol_but_the_yielded_value_is_not
// PROMOTE: iter_args
func.func @result_is_a_symbol_but_the_yielded_value_is_not(%data: memref<16xindex>, %n: index) {
  affine.for %i = 0 to 4 {
    %r = affine.for %j = 0 to 1 iter_args(%x = %n) -> index {
      %square = arith.muli %i, %i : index
      affine.yield %square : index
    }
    affine.store %n, %data[symbol(%r)] : memref<16xindex>
  }
  return
}
