// RUN: mlir-ext-opt %s --ext-affine-simplify-structures | same-behavior %s - | FileCheck %s

func.func private @see(index)

// CHECK-LABEL: @guards
// CHECK-NEXT: affine.for
// CHECK-NEXT: call @see
// CHECK-NEXT: affine.if affine_set<(d0)[s0] : (-d0 + s0 >= 0)>
// CHECK-NOT: affine.if
func.func @guards(%n: index) {
  affine.for %i = 0 to 12 step 2 {
    affine.if affine_set<(i) : (i mod 2 == 0, 10 - i >= 0)>(%i) {
      func.call @see(%i) : (index) -> ()
    }
    affine.if affine_set<(i)[n] : (n - i >= 0, n - i + 5 >= 0, n - i >= 0, i >= 0)>(%i)[%n] {
      func.call @see(%n) : (index) -> ()
    }
    affine.if affine_set<(i) : (i - 3 == 0)>(%i) {
      func.call @see(%n) : (index) -> ()
    }
  }
  return
}

// CHECK-LABEL: @bounds
// CHECK-NOT: {{min|max}}
func.func @bounds() {
  affine.for %i = 0 to 24 step 8 {
    affine.for %j = max affine_map<(i) -> (i, 0)>(%i) to min affine_map<(i) -> (i + 8, 24)>(%i) {
      func.call @see(%j) : (index) -> ()
    }
  }
  return
}

// CHECK-LABEL: @decided_divisions
// CHECK-NOT: {{floordiv|ceildiv|mod}}
func.func @decided_divisions(%data: memref<4x8xindex>, %n: index) -> index {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 8 {
      affine.store %n, %data[(%i * 8 + %j) floordiv 8, (%i * 8 + %j) mod 8] : memref<4x8xindex>
    }
  }
  %whole = affine.apply affine_map<()[n] -> ((n floordiv 5) * 5 + n mod 5)>()[%n]
  return %whole : index
}

// CHECK-LABEL: @needed_divisions
// CHECK: mod 4
// CHECK: floordiv 2) ceildiv 3
// CHECK: affine.if
func.func @needed_divisions(%n: index) {
  affine.for %i = -3 to 3 {
    %negative = affine.apply affine_map<(i) -> (i mod 4)>(%i)
    %mixed = affine.apply affine_map<(i) -> ((i floordiv 2) ceildiv 3)>(%i)
    func.call @see(%negative) : (index) -> ()
    func.call @see(%mixed) : (index) -> ()
    affine.if affine_set<(i)[n] : (i mod n == 0)>(%i)[%n] {
      func.call @see(%i) : (index) -> ()
    }
  }
  return
}

// CHECK-LABEL: @other_ops_stay
// CHECK: arith.addi
// CHECK: arith.muli
func.func @other_ops_stay(%n: index) -> index {
  %zero = arith.constant 0 : index
  %same = arith.addi %n, %zero : index
  %dead = arith.muli %n, %n : index
  %r = affine.apply affine_map<()[a, b] -> (a + b * 0)>()[%same, %dead]
  return %r : index
}
