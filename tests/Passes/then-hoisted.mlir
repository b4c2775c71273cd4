// Each function has an op that upstream may hoist although it can be undefined, and that our rewrites set free.
// DEFINE: %{hoist} = mlir-opt --inline --loop-invariant-code-motion | same-behavior %s -
// RUN: mlir-ext-opt %s --ext-range-canonicalize | %{hoist}
// RUN: mlir-ext-opt %s --ext-affine-simplify-structures | %{hoist}
// RUN: mlir-ext-opt %s --ext-split-loops | %{hoist}
// RUN: mlir-ext-opt %s --ext-simplify-loops -o %t
// RUN: cat %t | %{hoist}
// RUN: mlir-ext-opt %t --ext-simplify-loops | diff %t -
// RUN: mlir-ext-opt %t --ext-split-loops | %{hoist}

// The guard proves the read, and then goes.
func.func @guard_repeats_the_loop(%t: tensor<?xi32>, %out: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %p = arith.constant 0 : i32
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %c = arith.cmpi sge, %n, %c4 : index
  scf.if %c {
    %u = arith.maxsi %n, %c0 : index
    scf.for %i = %c3 to %u step %c1 {
      %j = arith.subi %n, %c4 : index
      %v = vector.transfer_read %t[%j], %p : tensor<?xi32>, vector<4xi32>
      vector.transfer_write %v, %out[%i] : vector<4xi32>, memref<?xi32>
    }
  }
  return
}

// The promise is the program's own.
func.func @affine_guard(%t: tensor<?xi32>, %out: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %p = arith.constant 0 : i32
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  affine.if affine_set<()[s0] : (s0 - 1 >= 0)>()[%n] {
    affine.for %i = 0 to %n {
      %v = vector.transfer_read %t[%c0], %p {in_bounds = [true]} : tensor<?xi32>, vector<1xi32>
      vector.transfer_write %v, %out[%i] : vector<1xi32>, memref<?xi32>
    }
  }
  return
}

// MLIR 22 hoists a remainder by anything.
func.func @remainder(%a: index, %n: index, %out: memref<1xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c = arith.cmpi sgt, %n, %c0 : index
  scf.if %c {
    scf.for %i = %c0 to %n step %c1 {
      %v = arith.remui %a, %n : index
      %w = arith.addi %v, %i : index
      memref.store %w, %out[%c0] : memref<1xindex>
    }
  }
  return
}

// The loop decides the guard in it.
func.func @inner_guard(%a: index, %n: index, %out: memref<1xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c = arith.cmpi ne, %n, %c0 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.if %c {
      %v = arith.remsi %a, %n : index
      %w = arith.addi %v, %i : index
      memref.store %w, %out[%c0] : memref<1xindex>
    }
  }
  return
}

// So does it here, around an element that may not exist.
func.func @extraction(%t: tensor<?xindex>, %out: memref<1xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : tensor<?xindex>
  %c = arith.cmpi ne, %n, %c0 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.if %c {
      %v = tensor.extract %t[%c0] : tensor<?xindex>
      %w = arith.addi %v, %i : index
      memref.store %w, %out[%c0] : memref<1xindex>
    }
  }
  return
}

// After a split, the index of one piece no longer varies.
func.func @clamp(%t: tensor<?xi32>, %out: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %p = arith.constant 0 : i32
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %last = arith.subi %n, %c4 : index
  scf.for %i = %c3 to %n step %c1 {
    %j = arith.minsi %i, %last : index
    %v = vector.transfer_read %t[%j], %p : tensor<?xi32>, vector<4xi32>
    %k = arith.index_cast %j : index to i32
    %e = vector.reduction <add>, %v, %k : vector<4xi32> into i32
    memref.store %e, %out[%c0] : memref<?xi32>
  }
  return
}

// Only the mask varies, and it is always full.
func.func @varying_mask(%t: tensor<?xi32>, %out: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %p = arith.constant 0 : i32
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  scf.for %i = %c3 to %n step %c1 {
    %k = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    %m = vector.create_mask %k : vector<4xi1>
    %v = vector.transfer_read %t[%c0], %p, %m {in_bounds = [true]} : tensor<?xi32>, vector<4xi32>
    vector.transfer_write %v, %out[%i] : vector<4xi32>, memref<?xi32>
  }
  return
}

// The mask is full after the assertion, and not before the loop.
func.func @asserted_mask(%t: tensor<?xi32>, %a: index, %out: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %p = arith.constant 0 : i32
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  scf.for %i = %c0 to %a step %c1 {
    %c = arith.cmpi sge, %n, %c4 : index
    cf.assert %c, "short"
    %m = vector.create_mask %n : vector<4xi1>
    %v = vector.mask %m { vector.transfer_read %t[%c0], %p {in_bounds = [true]} : tensor<?xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
    vector.transfer_write %v, %out[%i] : vector<4xi32>, memref<?xi32>
  }
  return
}

// That the loop runs says nothing of the callee, which may be inlined.
func.func private @head(%t: tensor<?xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %p = arith.constant 0 : i32
  %v = vector.transfer_read %t[%c0], %p : tensor<?xi32>, vector<4xi32>
  return %v : vector<4xi32>
}
func.func @caller(%t: tensor<?xi32>, %out: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  scf.for %i = %c3 to %n step %c1 {
    %v = func.call @head(%t) : (tensor<?xi32>) -> vector<4xi32>
    vector.transfer_write %v, %out[%i] : vector<4xi32>, memref<?xi32>
  }
  return
}

// The region around the assertion keeps nothing in the loop, as it gets inlined.
func.func @assertion_in_a_region(%t: tensor<?xi32>, %a: index, %out: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %p = arith.constant 0 : i32
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  scf.for %i = %c0 to %a step %c1 {
    scf.execute_region {
      %c = arith.cmpi sge, %n, %c4 : index
      cf.assert %c, "short"
      %j = arith.subi %n, %c4 : index
      %v = vector.transfer_read %t[%j], %p : tensor<?xi32>, vector<4xi32>
      vector.transfer_write %v, %out[%i] : vector<4xi32>, memref<?xi32>
      scf.yield
    }
  }
  return
}

// A pad is hoisted with all that it holds.
func.func @pad(%n: index, %t: tensor<1xindex>, %out: memref<1xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %g = tensor.pad %t low[0] high[1] {
    ^bb0(%j: index):
      %pos = arith.cmpi sgt, %n, %c0 : index
      %r = scf.if %pos -> index {
        %q = arith.divui %j, %n : index
        scf.yield %q : index
      } else {
        scf.yield %c0 : index
      }
      tensor.yield %r : index
    } : tensor<1xindex> to tensor<2xindex>
    %k = arith.andi %i, %c1 : index
    %r = tensor.extract %g[%k] : tensor<2xindex>
    memref.store %r, %out[%c0] : memref<1xindex>
  }
  return
}

// The row has to exist, whatever `in_bounds` says.
func.func @row(%n: index, %a: index, %out: memref<4xindex>, %t: tensor<?x4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %d = tensor.dim %t, %c0 : tensor<?x4xindex>
  %pos = arith.cmpi sgt, %d, %c0 : index
  scf.if %pos {
    scf.for %i = %c0 to %d step %c1 {
      %v = vector.transfer_read %t[%c0, %c0], %c0 {in_bounds = [true]} : tensor<?x4xindex>, vector<4xindex>
      %r = vector.extract %v[0] : index from vector<4xindex>
      memref.store %r, %out[%c0] : memref<4xindex>
    }
  }
  return
}

// The guard that goes is inside loops of each kind that has results.
func.func @results(%a: i64, %n: index, %out: memref<1xi64>) -> (i64, i64) {
  %d = arith.index_cast %n : index to i64
  %zero = arith.constant 0 : i64
  %any = arith.cmpi ne, %d, %zero : i64
  %sum = affine.for %i = 0 to %n iter_args(%x = %a) -> i64 {
    scf.if %any {
      %q = arith.floordivsi %a, %d : i64
      affine.store %q, %out[0] : memref<1xi64>
    }
    %next = arith.addi %x, %d : i64
    affine.yield %next : i64
  }
  %product = affine.parallel (%i) = (0) to (symbol(%n)) reduce ("muli") -> i64 {
    %r = scf.if %any -> i64 {
      %q = arith.remui %a, %d : i64
      %v = affine.load %out[0] : memref<1xi64>
      %s = arith.addi %q, %v : i64
      scf.yield %s : i64
    } else {
      scf.yield %zero : i64
    }
    affine.yield %r : i64
  }
  return %sum, %product : i64, i64
}

// In the input, the variable reaches the remainder only through a region.
func.func @captured(%n: index, %a: index, %c: i1, %out: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c1 {
    %x = scf.if %c -> index {
      %z = arith.minsi %i, %c0 : index
      scf.yield %z : index
    } else {
      scf.yield %a : index
    }
    %r = arith.remui %x, %n : index
    memref.store %r, %out[%c0] : memref<4xindex>
  }
  return
}

// The first guard decides something, which sets another op free.
func.func @second_guard(%n: index, %m: index, %a: index, %out: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c1 {
    %z = arith.minsi %i, %c0 : index
    %x = arith.addi %a, %z : index
    %r = arith.remui %x, %n : index
    memref.store %r, %out[%c0] : memref<4xindex>
    %pos = arith.cmpi sgt, %n, %c0 : index
    scf.for %j = %c0 to %m step %c1 {
      %y = arith.select %pos, %a, %j : index
      %s = arith.remui %y, %m : index
      memref.store %s, %out[%c1] : memref<4xindex>
    }
  }
  return
}

// The op could leave one loop before, and can leave another after.
func.func @another_loop(%n: index, %a: index, %out: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %sizes = tensor.from_elements %c4 : tensor<1xindex>
  %m = tensor.extract %sizes[%c0] : tensor<1xindex>
  scf.for %i = %c0 to %n step %c1 {
    %z = arith.minsi %i, %c0 : index
    %x = arith.addi %a, %z : index
    scf.for %j = %c0 to %m step %c1 {
      %r = arith.remui %x, %n : index
      memref.store %r, %out[%j] : memref<4xindex>
    }
  }
  return
}
