// RUN: mlir-ext-bisect %s --load-plugin=%S/libPlantedFault.so --pipeline='builtin.module(planted-faults)' \
// RUN:   --check=same-behavior --check-arg=%s | FileCheck %s
// RUN: not mlir-ext-bisect %s --check=same-behavior --check-arg=%s 2>&1 | FileCheck %s --check-prefix=FINE
// RUN: not mlir-ext-bisect %s --check=missing-program 2>&1 | FileCheck %s --check-prefix=MISSING

// FINE: the check passes after the whole pipeline
// MISSING: cannot run 'missing-program'
// CHECK: first bad rewrite: pattern {{.*}}PeelFactor
// CHECK-NEXT: bisect.mlir":[[@LINE+4]]:
// CHECK-NEXT: arith.muli %arg0, %c1234_i32
func.func @f(%a: i32) -> i32 {
  %factor = arith.constant 2000 : i32
  %r = arith.muli %a, %factor : i32
  return %r : i32
}
