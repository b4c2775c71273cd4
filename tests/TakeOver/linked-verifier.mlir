// A pass that breaks the IR is reported as it is without the take-over, in a whole module and in one function.
// DEFINE: %{passes} = --pass-pipeline='builtin.module(cse,canonicalize,faulty{kind=invalid},cse)' --mlir-print-ir-after-failure
// RUN: not plain-compiler %s %{passes} 2> %t
// RUN: FileCheck %s < %t
// RUN: not shared-compiler %s %{passes} 2>&1 | diff %t -
// RUN: not static-compiler %s %{passes} 2>&1 | diff %t -
// RUN: not env MLIR_EXT_CHECK_VERIFIER=1 static-compiler %s %{passes} 2>&1 | diff %t -
// REDEFINE: %{passes} = --pass-pipeline='builtin.module(func.func(cse,faulty{kind=invalid}))' --mlir-print-ir-after-failure
// RUN: not plain-compiler %s %{passes} 2> %t
// RUN: FileCheck %s < %t
// RUN: not shared-compiler %s %{passes} 2>&1 | diff %t -
// CHECK: error: operand #0 does not dominate this use
// CHECK: IR Dump After {{.*}}Faulty Failed

// The verifier's calls arrive from the parser, after the pass and from the printer, whoever then serves them.
// RUN: env MLIR_EXT_PROFILE=1 shared-compiler %s --cse 2>&1 -o %t | FileCheck %s --check-prefix=PROFILE
// RUN: env MLIR_EXT_PROFILE=1 static-compiler %s --cse 2>&1 -o %t | FileCheck %s --check-prefix=PROFILE
// RUN: env MLIR_EXT_PROFILE=1 MLIR_EXT_VERIFIER=0 static-compiler %s --cse 2>&1 -o %t | FileCheck %s --check-prefix=PROFILE
// PROFILE-DAG: {{ [3-9]}}  (verification)
// PROFILE-DAG: 1  cse

// The two CSE passes differ in their help.
// RUN: shared-compiler --help | FileCheck %s --check-prefix=OURS
// RUN: static-compiler --help | FileCheck %s --check-prefix=OURS
// RUN: env MLIR_EXT_CSE=0 shared-compiler --help | FileCheck %s --check-prefix=THEIRS
// RUN: env MLIR_EXT_CSE=0 static-compiler --help | FileCheck %s --check-prefix=THEIRS
// OURS: --cse {{.*}} Replace ops with equal ones
// THEIRS: --cse {{.*}} Eliminate

func.func @f(%a: i32, %b: i32) -> i32 {
  %x = arith.addi %a, %b : i32
  %y = arith.addi %b, %a : i32
  %z = arith.muli %x, %y : i32
  %difference = arith.subi %z, %a : i32
  return %difference : i32
}
