// RUN: mlir-ext-bisect --command -- /bin/sh -c 'shared-compiler %s --canonicalize --faulty=kind=wrong | FileCheck %s --check-prefix=GOOD' \
// RUN:   | FileCheck %s
// GOOD-NOT: return %arg2

// This command cannot do without the canonicalizer, so only the other pass is bisected.
// RUN: mlir-ext-bisect --command -- /bin/sh -c 'shared-compiler %s --canonicalize --faulty=kind=wrong | FileCheck %s --check-prefix=GOOD --implicit-check-not=arith.ori' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,ONE-PASS

// The processes of a command share one count.
// RUN: mlir-ext-bisect --command -- /bin/sh -c 'shared-compiler %s --canonicalize --mlir-print-debuginfo \
// RUN:   | shared-compiler --faulty=kind=wrong | FileCheck %s --check-prefix=GOOD' | FileCheck %s --implicit-check-not=fold

// RUN: mlir-ext-bisect --command -- shared-compiler %s --faulty=kind=dies | FileCheck %s --check-prefix=DIES
// DIES: attempt that crashes or hangs: pattern compiler::ProductToSum

// RUN: not mlir-ext-bisect --command -- shared-compiler %s --canonicalize 2>&1 | FileCheck %s --check-prefix=FINE
// FINE: the command succeeds
// RUN: not mlir-ext-bisect --command -- not plain-compiler %s --canonicalize 2>&1 | FileCheck %s --check-prefix=INACTIVE
// INACTIVE: the take-over made no rewrite

// CHECK: first bad rewrite: pattern compiler::ProductToSum
// CHECK-NEXT: in pass faulty
// CHECK-NEXT: bisect.mlir":[[@LINE+8]]:8)
// CHECK-NEXT: on arith.muli
// ONE-PASS-NEXT: MLIR_EXT_LIMIT=faulty:3 and
func.func @f(%a: i32, %b: i32, %c: i32, %d: i32) -> (i32, i32, i32, i32) {
  %two = arith.constant 2 : i32
  %same = arith.ori %a, %a : i32
  %0 = arith.muli %same, %two : i32
  %1 = arith.muli %b, %two : i32
  %2 = arith.muli %c, %two : i32
  %3 = arith.muli %d, %two : i32
  return %2, %0, %1, %3 : i32, i32, i32, i32
}
