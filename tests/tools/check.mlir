// The exit status is part of the contract, so `status` prints it.
// DEFINE: %{check} = /bin/sh %S/inputs/status.sh mlir-ext-check
// DEFINE: %{planted} = %{check} --load-plugin=%S/libPlantedFault.so
// RUN: split-file %s %t

// RUN: %{check} %t/fine --pipeline='builtin.module(cse, ext-simplify-loops)' | FileCheck %s --check-prefix=FINE
// RUN: %{check} %t/fine --pipeline='builtin.module(ext-canonicalize)' \
// RUN:   --load-plugin=%S/../../mlir_ext/tools/libMlirExtPlugin.so | FileCheck %s --check-prefix=FINE
// RUN: mlir-opt %t/fine --emit-bytecode -o "%t/with spaces"
// RUN: %{check} %t/fine "%t/with spaces" | FileCheck %s --check-prefix=FINE
// RUN: %{check} "%S/inputs/crlf with spaces.txt" --split-input-file --allow-unregistered-dialect --allow-unchecked \
// RUN:   --pipeline='builtin.module(ext-canonicalize)' | FileCheck %s --check-prefix=FINE
// FINE: faults: 0, functions that agree: 1
// FINE: status 0

// One wrong rewrite among hundreds is named.
// RUN: %{planted} %t/product --pipeline='builtin.module(cse, planted-faults, cse)' | FileCheck %s --check-prefix=WRONG
// WRONG: product:3:8: error: pattern planted::PeelFactor changes what @f does
// WRONG-NEXT: in pass planted-faults
// WRONG: arith.muli %arg0, %c1234_i32
// WRONG: arith.muli %arg0, %c1233_i32
// WRONG: %arg0 = 1 : i32
// WRONG: before: 1500
// WRONG: after: 1499
// WRONG: status 1

// RUN: %{planted} %t/fine --pipeline='builtin.module(planted-accident{kind=crash})' | FileCheck %s --check-prefix=CRASH
// CRASH: planted-accident{{.*}} crashes
// CRASH: status 1
// RUN: %{planted} %t/fine --pipeline='builtin.module(planted-accident{kind=invalid})' | FileCheck %s --check-prefix=INVALID
// INVALID: planted-accident{{.*}} invalid
// INVALID: status 1
// RUN: %{planted} %t/fine --timeout=1 --pipeline='builtin.module(planted-accident{kind=hang})' | FileCheck %s --check-prefix=HANG
// HANG: planted-accident does not end within 1 s
// HANG: status 1

// What cannot be checked never passes.
// RUN: %{check} %t/unknown --allow-unregistered-dialect --pipeline='builtin.module(cse)' | FileCheck %s --check-prefix=UNCHECKED
// RUN: %{check} %t/unknown %t/unknown --allow-unregistered-dialect --allow-unchecked | FileCheck %s --check-prefix=UNCHECKED
// UNCHECKED: unchecked: @unknown: {{.*}}user.op
// UNCHECKED: unchecked: @undefined: {{.*}}arith.divui
// UNCHECKED: unchecked: @endless: {{.*}}it runs too long
// UNCHECKED: status 2

// RUN: %{check} %t/unknown --pipeline='builtin.module(cse)' | FileCheck %s --check-prefix=REFUSED -DWHY='unknown:2:'
// RUN: %{check} %t/missing --pipeline='builtin.module(cse)' | FileCheck %s --check-prefix=REFUSED -DWHY='cannot open'
// RUN: %{check} %t/fine --pipeline='builtin.module(no-such)' | FileCheck %s --check-prefix=REFUSED -DWHY=no-such
// RUN: %{check} %t/fine | FileCheck %s --check-prefix=REFUSED -DWHY='give one file and --pipeline'
// RUN: %{check} - - < %t/fine | FileCheck %s --check-prefix=REFUSED -DWHY='standard input'
// REFUSED: [[WHY]]
// REFUSED: status 2

//--- fine
func.func @f(%a: i32) -> i32 {
  %r = arith.subi %a, %a : i32
  return %r : i32
}
//--- product
func.func @f(%a: i32) -> i32 {
  %factor = arith.constant 1500 : i32
  %r = arith.muli %a, %factor : i32
  return %r : i32
}
//--- unknown
func.func @unknown() {
  "user.op"() ({}) : () -> ()
  return
}
func.func @undefined(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %r = arith.divui %a, %zero : i32
  return %r : i32
}
func.func @endless() {
  cf.br ^again
^again:
  cf.br ^again
}
