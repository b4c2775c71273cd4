// No input reaches these changes, so they must not pass.
// RUN: split-file %s %t
// RUN: not mlir-ext-check %t/before %t/after --split-input-file --max-steps=4000 --native=false | FileCheck %s

// A changed op behind a test of a hash.
// CHECK: unchecked: @f: the changed
// Only the order of its operands has changed.
// CHECK: unchecked: @f: the changed
// Only an op outside the branch has changed.
// CHECK: unchecked: @f: the changed
// The same for the side of a select.
// CHECK: unchecked: @f: the changed arith.select
// The ops share one location.
// CHECK: unchecked: @f: the changed
// The second tile is beyond the limit.
// CHECK: unchecked: @f: the changed scf.for at {{.*}} never ran twice
// CHECK: faults: 0, functions that agree: 0 ({{.*}}), unchecked: 6

//--- before
func.func @f(%x: i32, %y: i32) -> i32 {
  %k = arith.constant 1234567 : i32
  %m = arith.constant 1103515245 : i32
  %s = arith.constant 13 : i32
  %h0 = arith.muli %x, %m : i32
  %h1 = arith.shrui %h0, %s : i32
  %h2 = arith.xori %h0, %h1 : i32
  %h = arith.muli %h2, %m : i32
  %p = arith.cmpi eq, %h, %k : i32
  %u = arith.addi %x, %k : i32
  %v = arith.addi %y, %m : i32
  %r = scf.if %p -> i32 {
    %d = arith.subi %u, %v : i32
    scf.yield %d : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}
// -----
func.func @f(%x: i32, %y: i32) -> i32 {
  %k = arith.constant 1234567 : i32
  %m = arith.constant 1103515245 : i32
  %s = arith.constant 13 : i32
  %h0 = arith.muli %x, %m : i32
  %h1 = arith.shrui %h0, %s : i32
  %h2 = arith.xori %h0, %h1 : i32
  %h = arith.muli %h2, %m : i32
  %p = arith.cmpi eq, %h, %k : i32
  %u = arith.addi %x, %k : i32
  %v = arith.addi %y, %m : i32
  %r = scf.if %p -> i32 {
    %d = arith.subi %u, %v : i32
    scf.yield %d : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}
// -----
func.func @f(%x: i32, %y: i32) -> i32 {
  %k = arith.constant 1234567 : i32
  %m = arith.constant 1103515245 : i32
  %s = arith.constant 13 : i32
  %h0 = arith.muli %x, %m : i32
  %h1 = arith.shrui %h0, %s : i32
  %h2 = arith.xori %h0, %h1 : i32
  %h = arith.muli %h2, %m : i32
  %p = arith.cmpi eq, %h, %k : i32
  %u = arith.addi %x, %k : i32
  %v = arith.addi %y, %m : i32
  %w = arith.xori %u, %y : i32
  %r = scf.if %p -> i32 {
    %d = arith.subi %w, %v : i32
    scf.yield %d : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}
// -----
func.func @f(%x: i32, %y: i32) -> i32 {
  %k = arith.constant 1234567 : i32
  %m = arith.constant 1103515245 : i32
  %s = arith.constant 13 : i32
  %h0 = arith.muli %x, %m : i32
  %h1 = arith.shrui %h0, %s : i32
  %h2 = arith.xori %h0, %h1 : i32
  %h = arith.muli %h2, %m : i32
  %p = arith.cmpi eq, %h, %k : i32
  %u = arith.addi %x, %k : i32
  %v = arith.addi %y, %m : i32
  %r = arith.select %p, %u, %x : i32
  return %r : i32
}
// -----
func.func @f(%x: i32, %y: i32) -> i32 {
  %k = arith.constant 1234567 : i32
  %m = arith.constant 1103515245 : i32
  %s = arith.constant 13 : i32
  %x2 = arith.xori %x, %k : i32
  %x3 = arith.addi %x2, %m : i32
  %h0 = arith.muli %x3, %m : i32
  %h1 = arith.shrui %h0, %s : i32
  %h2 = arith.xori %h0, %h1 : i32
  %h = arith.muli %h2, %m : i32
  %p = arith.cmpi ult, %h, %s : i32
  %u = arith.addi %x, %k : i32
  %v = arith.addi %y, %m : i32
  %r = scf.if %p -> i32 {
    %d = arith.subi %u, %v : i32 loc("k.py":3:1)
    scf.yield %d : i32 loc("k.py":3:1)
  } else {
    scf.yield %x : i32
  } loc("k.py":3:1)
  return %r : i32
}
// -----
func.func @f(%m: memref<?xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %m[%i] : memref<?xi32>
  }
  return
}
//--- after
func.func @f(%x: i32, %y: i32) -> i32 {
  %k = arith.constant 1234567 : i32
  %m = arith.constant 1103515245 : i32
  %s = arith.constant 13 : i32
  %h0 = arith.muli %x, %m : i32
  %h1 = arith.shrui %h0, %s : i32
  %h2 = arith.xori %h0, %h1 : i32
  %h = arith.muli %h2, %m : i32
  %p = arith.cmpi eq, %h, %k : i32
  %u = arith.addi %x, %k : i32
  %v = arith.addi %y, %m : i32
  %r = scf.if %p -> i32 {
    %d = arith.addi %v, %u : i32
    scf.yield %d : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}
// -----
func.func @f(%x: i32, %y: i32) -> i32 {
  %k = arith.constant 1234567 : i32
  %m = arith.constant 1103515245 : i32
  %s = arith.constant 13 : i32
  %h0 = arith.muli %x, %m : i32
  %h1 = arith.shrui %h0, %s : i32
  %h2 = arith.xori %h0, %h1 : i32
  %h = arith.muli %h2, %m : i32
  %p = arith.cmpi eq, %h, %k : i32
  %u = arith.addi %x, %k : i32
  %v = arith.addi %y, %m : i32
  %r = scf.if %p -> i32 {
    %d = arith.subi %v, %u : i32
    scf.yield %d : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}
// -----
func.func @f(%x: i32, %y: i32) -> i32 {
  %k = arith.constant 1234567 : i32
  %m = arith.constant 1103515245 : i32
  %s = arith.constant 13 : i32
  %h0 = arith.muli %x, %m : i32
  %h1 = arith.shrui %h0, %s : i32
  %h2 = arith.xori %h0, %h1 : i32
  %h = arith.muli %h2, %m : i32
  %p = arith.cmpi eq, %h, %k : i32
  %u = arith.muli %x, %k : i32
  %v = arith.addi %y, %m : i32
  %w = arith.xori %u, %y : i32
  %r = scf.if %p -> i32 {
    %d = arith.subi %w, %v : i32
    scf.yield %d : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}
// -----
func.func @f(%x: i32, %y: i32) -> i32 {
  %k = arith.constant 1234567 : i32
  %m = arith.constant 1103515245 : i32
  %s = arith.constant 13 : i32
  %h0 = arith.muli %x, %m : i32
  %h1 = arith.shrui %h0, %s : i32
  %h2 = arith.xori %h0, %h1 : i32
  %h = arith.muli %h2, %m : i32
  %p = arith.cmpi eq, %h, %k : i32
  %u = arith.muli %x, %k : i32
  %v = arith.addi %y, %m : i32
  %r = arith.select %p, %u, %x : i32
  return %r : i32
}
// -----
func.func @f(%x: i32, %y: i32) -> i32 {
  %k = arith.constant 1234567 : i32
  %m = arith.constant 1103515245 : i32
  %s = arith.constant 13 : i32
  %x2 = arith.xori %x, %k : i32
  %x3 = arith.addi %x2, %m : i32
  %h0 = arith.muli %x3, %m : i32
  %h1 = arith.shrui %h0, %s : i32
  %h2 = arith.xori %h0, %h1 : i32
  %h = arith.muli %h2, %m : i32
  %p = arith.cmpi ult, %h, %s : i32
  %u = arith.addi %x, %k : i32
  %v = arith.addi %y, %m : i32
  %r = scf.if %p -> i32 {
    %d = arith.addi %v, %u : i32 loc("k.py":3:1)
    scf.yield %d : i32 loc("k.py":3:1)
  } else {
    scf.yield %x : i32
  } loc("k.py":3:1)
  return %r : i32
}
// -----
func.func @f(%m: memref<?xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  %tile = arith.constant 8192 : index
  scf.for %t = %c0 to %n step %tile {
    %size = affine.min affine_map<(t)[n] -> (8192, n - t)>(%t)[%n]
    scf.for %i = %c0 to %size step %c1 {
      memref.store %x, %m[%i] : memref<?xi32>
    }
  }
  return
}
