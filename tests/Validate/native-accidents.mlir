// Native code that goes astray gets a verdict. Each function first runs too long for the interpreter.
// DEFINE: %{check} = not mlir-ext-check --max-steps=1000 --timeout=3
// RUN: split-file %s %t
// RUN: %{check} %t/fine %t/crash | FileCheck %s --check-prefix=CRASH
// A sanitizer turns a crash into an exit.
// CRASH: it {{crashes|ends the process}}
// CRASH: faults: 1
// RUN: %{check} %t/fine %t/overrun | FileCheck %s --check-prefix=FENCE
// FENCE: it writes past the end of a buffer
// RUN: %{check} %t/endless %t/fine | FileCheck %s --check-prefix=ENDLESS
// ENDLESS: unchecked: @f: {{.*}} does not end within 3 s
// RUN: %{check} %t/greedy %t/fine | FileCheck %s --check-prefix=GREEDY
// GREEDY: unchecked: @f: {{.*}} needs more than 4 GiB

//--- fine
func.func @f(%m: memref<5000xi32>, %x: i32) {
  affine.for %i = 0 to 5000 {
    affine.store %x, %m[%i] : memref<5000xi32>
  }
  return
}
//--- crash
func.func @f(%m: memref<5000xi32>, %x: i32) {
  affine.for %i = 0 to 5000 {
    affine.store %x, %m[%i] : memref<5000xi32>
  }
  %null = llvm.mlir.zero : !llvm.ptr
  llvm.store volatile %x, %null : i32, !llvm.ptr
  return
}
//--- overrun
func.func @f(%m: memref<5000xi32>, %x: i32) {
  affine.for %i = 0 to 5000 {
    affine.store %x, %m[%i] : memref<5000xi32>
  }
  %end = arith.constant 5000 : index
  memref.store %x, %m[%end] : memref<5000xi32>
  return
}
//--- endless
func.func @f(%m: memref<5000xi32>, %x: i32) {
  affine.for %i = 0 to 5000 {
    affine.store %x, %m[%i] : memref<5000xi32>
  }
  cf.br ^again
^again:
  cf.br ^again
}
//--- greedy
func.func @f(%m: memref<5000xi32>, %x: i32) {
  affine.for %i = 0 to 5000 {
    affine.store %x, %m[%i] : memref<5000xi32>
  }
  %huge = memref.alloc() : memref<2000000000xi32>
  affine.store %x, %huge[0] : memref<2000000000xi32>
  return
}
