// RUN: use-c-api | FileCheck %s --check-prefix=C
// C: {{^}}1{{$}}

// RUN: llvm-nm --dynamic --defined-only %S/libCAPI.so | FileCheck %s --check-prefix=OBJECTS
// OBJECTS-DAG: mlirContextCreate
// OBJECTS-DAG: mlirGetDialectHandle__cf__

// RUN: FileCheck %s --check-prefix=RECORDS < %S/records.txt
// RECORDS: linalg.yield

// RUN: mlir-runner %s --entry-point-result=void \
// RUN:   --shared-libs %S/../../../../*llvm-project/mlir/libmlir_c_runner_utils.so | FileCheck %s
// CHECK: {{^}}42{{$}}
llvm.func @printI64(i64)
llvm.func @main() {
  %answer = llvm.mlir.constant(42 : i64) : i64
  llvm.call @printI64(%answer) : (i64) -> ()
  llvm.return
}
