// RUN: mlir-ext-opt %s --ext-simplify-loops | same-behavior %s - | FileCheck %s

// CHECK-LABEL: @digits
// CHECK: %[[ROW:.*]] = arith.extui %arg0
// CHECK: %[[COLUMN:.*]] = arith.extui %arg1
// CHECK: return %[[ROW]], %[[COLUMN]]
func.func @digits(%i: i8, %j: i3) -> (i32, i32) {
  %nine = arith.constant 9 : i32
  %row = arith.extui %i : i8 to i32
  %column = arith.extui %j : i3 to i32
  %start = arith.muli %row, %nine : i32
  %flat = arith.addi %start, %column : i32
  %quotient = arith.floordivsi %flat, %nine : i32
  %rest = arith.remsi %flat, %nine : i32
  return %quotient, %rest : i32, i32
}

// CHECK-LABEL: @cheaper
// CHECK: index.divu
// CHECK: index.divs
// CHECK: index.floordivs
func.func @cheaper(%x: i8) -> (index, index, index) {
  %four = index.constant 4
  %twelve = index.constant 12
  %positive = index.castu %x : i8 to index
  %any = index.casts %x : i8 to index
  %multiple = index.mul %any, %twelve
  %a = index.floordivs %positive, %four
  %b = index.floordivs %multiple, %four
  %c = index.floordivs %any, %four
  return %a, %b, %c : index, index, index
}

// CHECK-LABEL: @implied
// CHECK: %[[STRONGER:.*]] = arith.cmpi slt, %arg0, %c3
// CHECK: %[[LEAST:.*]] = arith.minsi %arg0, %arg1
// CHECK: return %[[STRONGER]], %[[LEAST]]
func.func @implied(%x: i32, %y: i32) -> (i1, i32) {
  %three = arith.constant 3 : i32
  %nine = arith.constant 9 : i32
  %stronger = arith.cmpi slt, %x, %three : i32
  %weaker = arith.cmpi slt, %x, %nine : i32
  %both = arith.andi %stronger, %weaker : i1
  %more = arith.addi %y, %three overflow<nsw> : i32
  %inner = arith.minsi %x, %more : i32
  %least = arith.minsi %inner, %y : i32
  return %both, %least : i1, i32
}
