// RUN: mlir-ext-opt %s --ext-simplify-loops | same-behavior %s - | FileCheck %s

func.func private @see(i32)

// CHECK-LABEL: @redundant_mask
// CHECK-NOT: arith.andi
// CHECK: return
func.func @redundant_mask(%x: i32) -> i32 {
  %c24 = arith.constant 24 : i32
  %c4 = arith.constant 4 : i32
  %holes = arith.constant 0x1FF5 : i32
  %top = arith.shrui %x, %c24 : i32
  %moved = arith.shli %top, %c4 : i32
  %same = arith.andi %moved, %holes : i32
  return %same : i32
}

// CHECK-LABEL: @fields
// CHECK-NEXT: return %arg0, %arg1
func.func @fields(%high: i32, %low: i32) -> (i32, i32) {
  %c32 = arith.constant 32 : i64
  %a = arith.extui %high : i32 to i64
  %b = arith.extui %low : i32 to i64
  %moved = arith.shli %a, %c32 : i64
  %word = arith.ori %moved, %b : i64
  %back = arith.shrui %word, %c32 : i64
  %first = arith.trunci %back : i64 to i32
  %second = arith.trunci %word : i64 to i32
  return %first, %second : i32, i32
}

// CHECK-LABEL: @fields_that_overlap
// CHECK: arith.ori
// CHECK: arith.shrui
func.func @fields_that_overlap(%high: i8, %low: i8) -> i32 {
  %c7 = arith.constant 7 : i32
  %a = arith.extui %high : i8 to i32
  %b = arith.extui %low : i8 to i32
  %moved = arith.shli %a, %c7 : i32
  %word = arith.ori %moved, %b : i32
  %back = arith.shrui %word, %c7 : i32
  return %back : i32
}

// CHECK-LABEL: @swizzle_keeps_its_row
// CHECK-NOT: arith.xori
// CHECK: arith.shrui %arg0
func.func @swizzle_keeps_its_row(%address: i32, %key: i32) -> i32 {
  %c5 = arith.constant 5 : i32
  %c31 = arith.constant 31 : i32
  %small = arith.andi %key, %c31 : i32
  %mixed = arith.xori %address, %small : i32
  %row = arith.shrui %mixed, %c5 : i32
  return %row : i32
}

// CHECK-LABEL: @guards_give_bits
// CHECK: arith.xori
// CHECK-NEXT: call @see
func.func @guards_give_bits(%a: i32, %b: i32) {
  %c32 = arith.constant 32 : i32
  %first = arith.cmpi ult, %a, %c32 : i32
  %second = arith.cmpi ult, %b, %c32 : i32
  %both = arith.andi %first, %second : i1
  scf.if %both {
    %mixed = arith.xori %a, %b : i32
    %same = arith.remui %mixed, %c32 : i32
    func.call @see(%same) : (i32) -> ()
  }
  return
}

// CHECK-LABEL: @unsigned_order
// CHECK-NOT: arith.minui
// CHECK: arith.remui
// CHECK-NOT: arith.minui
func.func @unsigned_order(%id: i32, %n: i32) {
  %c1 = arith.constant 1 : i32
  %inside = arith.cmpi ult, %id, %n : i32
  scf.if %inside {
    %last = arith.subi %n, %c1 : i32
    %safe = arith.minui %id, %last : i32
    func.call @see(%safe) : (i32) -> ()
  }
  %slot = arith.remui %id, %n : i32
  %below = arith.minui %slot, %n : i32
  func.call @see(%below) : (i32) -> ()
  return
}

// CHECK-LABEL: @widened
// CHECK-NEXT: arith.cmpi ult, %arg0, %arg1 : i8
// CHECK-NEXT: arith.maxui %arg0, %arg1 : i8
// CHECK-NEXT: return
func.func @widened(%a: i8, %b: i8) -> (i1, i8) {
  %x = arith.extui %a : i8 to i32
  %y = arith.extui %b : i8 to i32
  %less = arith.cmpi slt, %x, %y : i32
  %top = arith.maxsi %x, %y : i32
  %byte = arith.trunci %top : i32 to i8
  return %less, %byte : i1, i8
}

// CHECK-LABEL: @constant_masks
// CHECK-NEXT: arith.constant 6 : i32
// CHECK-NEXT: arith.xori
// CHECK-NEXT: return
func.func @constant_masks(%x: i32) -> i32 {
  %c3 = arith.constant 3 : i32
  %c5 = arith.constant 5 : i32
  %once = arith.xori %x, %c3 : i32
  %twice = arith.xori %once, %c5 : i32
  return %twice : i32
}

// Only a quotient and a remainder that round alike give the number back.
// CHECK-LABEL: @rejoined
// CHECK: %[[MIXED:.*]] = arith.addi
// CHECK-NEXT: return %arg0, %arg0, %[[MIXED]]
func.func @rejoined(%x: index) -> (index, index, index) {
  %c7 = arith.constant 7 : index
  %uq = arith.divui %x, %c7 : index
  %ur = arith.remui %x, %c7 : index
  %sq = arith.divsi %x, %c7 : index
  %sr = arith.remsi %x, %c7 : index
  %uhigh = arith.muli %uq, %c7 : index
  %shigh = arith.muli %sq, %c7 : index
  %unsigned = arith.addi %uhigh, %ur : index
  %signed = arith.addi %sr, %shigh : index
  %mixed = arith.addi %uhigh, %sr : index
  return %unsigned, %signed, %mixed : index, index, index
}

// The second ring starts outside its buffer.
// CHECK-LABEL: @ring_slots
// CHECK: scf.for {{.*}} iter_args(%[[SLOT:[a-z0-9]*]] = {{.*}}, %[[LATE:.*]] =
// CHECK-NEXT: call @see(%[[SLOT]])
// CHECK-NEXT: arith.remui %[[LATE]]
func.func @ring_slots(%count: i8, %stages: i32) {
  %lower = arith.constant 0 : i8
  %step = arith.constant 1 : i8
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %some = arith.cmpi sgt, %stages, %c0 : i32
  cf.assert %some, "no stages"
  scf.for %k = %lower to %count step %step iter_args(%slot = %c0, %late = %stages) -> (i32, i32) : i8 {
    %safe = arith.remui %slot, %stages : i32
    func.call @see(%safe) : (i32) -> ()
    %wrapped = arith.remui %late, %stages : i32
    func.call @see(%wrapped) : (i32) -> ()
    %next = arith.addi %slot, %c1 : i32
    %ends = arith.cmpi eq, %next, %stages : i32
    %reset = arith.select %ends, %c0, %next : i32
    %later = arith.addi %late, %c1 : i32
    %round = arith.remui %later, %stages : i32
    scf.yield %reset, %round : i32, i32
  }
  return
}
