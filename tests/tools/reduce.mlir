// RUN: split-file %s %t
// RUN: not mlir-ext-check %t/long --pipeline='builtin.module(cse, func.func(planted-slip{kind=swap op=arith.subi}))' \
// RUN:   --load-plugin=%S/libPlantedFault.so --inputs=8 --reduce=%t/small
// RUN: FileCheck %s < %t/small
// CHECK: // PIPELINE: builtin.module(func.func(planted-slip{{.*}}))
// CHECK-NEXT: // FLAGS: --inputs=8
// CHECK-NEXT: module {
// CHECK-NEXT: func.func @f(%{{.*}}: i32, %{{.*}}: i32) -> i32
// CHECK-NEXT: arith.subi
// CHECK-NEXT: return
// RUN: not mlir-ext-check %t/small --pipeline='builtin.module(func.func(planted-slip{kind=swap op=arith.subi}))' \
// RUN:   --load-plugin=%S/libPlantedFault.so | FileCheck %s --check-prefix=AGAIN
// AGAIN: pass planted-slip changes what @f does

// RUN: not mlir-ext-check %t/long --pipeline='builtin.module(cse)' --reduce=%t/long 2>&1 | FileCheck %s --check-prefix=SAME
// SAME: --reduce would replace the input

// The pattern that decides the comparison is right. The plugin's fact is not.
// RUN: not mlir-ext-check %t/fact --pipeline='builtin.module(ext-range-canonicalize)' \
// RUN:   --load-plugin=%S/libPlantedFault.so | FileCheck %s --check-prefix=FACT
// FACT: fact:3:8: error: a range fact of math.ctpop changes what @f does
// FACT: whose result is 8
// FACT: has only relied on them

//--- long
func.func @f(%m: memref<8xi32>, %x: i32, %go: i1) {
  %one = arith.constant 1 : i32
  affine.for %i = 0 to 8 {
    %old = affine.load %m[%i] : memref<8xi32>
    %more = arith.addi %old, %one : i32
    scf.if %go {
      %less = arith.subi %more, %x : i32
      %square = arith.muli %less, %more : i32
      affine.store %square, %m[%i] : memref<8xi32>
    }
  }
  return
}
//--- fact
func.func @f(%x: i8) -> i1 {
  %all = arith.constant 8 : i8
  %n = math.ctpop %x : i8
  %r = arith.cmpi slt, %n, %all : i8
  return %r : i1
}
