// Each offender is named once, the compile finishes, and the process fails.
// RUN: not env MLIR_EXT_CHECK_PATTERNS=1 shared-compiler %s --faulty=kind=sloppy 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=REPORT --implicit-check-not=error: < %t
// REPORT: error: pattern compiler::MarkSilently<mlir::arith::SubIOp> changed the IR
// REPORT: error: pattern compiler::MarkSilently<mlir::arith::MulIOp> changed the IR
// REPORT: mlir_ext: error: MLIR_EXT_CHECK_PATTERNS found rewrites that break the rewriter's rules: 2
// RUN: shared-compiler %s --faulty=kind=sloppy | FileCheck %s

// CHECK-COUNT-4: {marked}
func.func @f(%a: i32, %b: i32) -> i32 {
  %0 = arith.subi %a, %b : i32
  %1 = arith.muli %0, %b : i32
  %2 = arith.subi %1, %a : i32
  %3 = arith.muli %2, %b : i32
  return %3 : i32
}
