// RUN: mlir-ext-opt %s --ext-simplify-loops | same-behavior %s - | FileCheck %s

func.func private @see(index)

// An assertion says nothing of what comes before it.
// CHECK-LABEL: @after_only
// CHECK: arith.minsi
// CHECK: cf.assert
// CHECK-NOT: arith.minsi
func.func @after_only(%n: index) {
  %four = arith.constant 4 : index
  %early = arith.minsi %n, %four : index
  func.call @see(%early) : (index) -> ()
  %large = arith.cmpi sge, %n, %four : index
  cf.assert %large, "too small"
  %late = arith.minsi %n, %four : index
  func.call @see(%late) : (index) -> ()
  return
}

// CHECK-LABEL: @twice
// CHECK: cf.assert %{{.*}}, "first"
// CHECK-NOT: cf.assert
func.func @twice(%ok: i1) {
  cf.assert %ok, "first"
  cf.assert %ok, "second"
  return
}

// CHECK-LABEL: @divisible
// CHECK-NOT: affine.min
func.func @divisible(%n: index) {
  %zero = arith.constant 0 : index
  %six = arith.constant 6 : index
  %three = arith.constant 3 : index
  %rest = arith.remsi %n, %six : index
  %whole = arith.cmpi eq, %rest, %zero : index
  llvm.intr.assume %whole : i1
  scf.for %i = %zero to %n step %three {
    %size = affine.min affine_map<(i)[n] -> (3, n - i)>(%i)[%n]
    func.call @see(%size) : (index) -> ()
  }
  return
}

// The case holds in its block, and the exit above holds past the join.
// CHECK-LABEL: @edges
// CHECK-NOT: arith.maxsi
// CHECK: cf.switch
// CHECK-NOT: arith.maxsi
// CHECK: arith.minsi
// CHECK-NOT: arith.m
func.func @edges(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %five = arith.constant 5 : i32
  %negative = arith.cmpi slt, %x, %zero : i32
  cf.cond_br %negative, ^exit, ^choose
^choose:
  cf.switch %x : i32, [default: ^join(%x : i32), 7: ^seven, 9: ^exit]
^seven:
  %seven = arith.maxsi %x, %five : i32
  cf.br ^join(%seven : i32)
^join(%y: i32):
  %same = arith.maxsi %x, %zero : i32
  %clamped = arith.minsi %same, %five : i32
  %r = arith.addi %clamped, %y : i32
  return %r : i32
^exit:
  return %zero : i32
}

// CHECK-LABEL: @ranged
// CHECK-NEXT: return %arg0
func.func @ranged(%x: i8 {llvm.range = #llvm.constant_range<i8, 3, -128>}) -> i8 {
  %three = arith.constant 3 : i8
  %r = arith.maxsi %x, %three : i8
  return %r : i8
}

// CHECK-LABEL: func.func private @called
// CHECK-NOT: arith.remsi
// CHECK-LABEL: func.func private @escapes
// CHECK: arith.remsi
func.func private @called(%n: index) -> index {
  %four = arith.constant 4 : index
  %r = arith.remsi %n, %four : index
  return %r : index
}
func.func private @escapes(%n: index) -> index {
  %four = arith.constant 4 : index
  %r = arith.remsi %n, %four : index
  return %r : index
}
func.func @caller(%n: index) -> (index, index, index, (index) -> index) {
  %eight = arith.constant 8 : index
  %scaled = arith.muli %n, %eight : index
  %a = func.call @called(%eight) : (index) -> index
  %b = func.call @called(%scaled) : (index) -> index
  %c = func.call @escapes(%eight) : (index) -> index
  %pointer = func.constant @escapes : (index) -> index
  return %a, %b, %c, %pointer : index, index, index, (index) -> index
}
