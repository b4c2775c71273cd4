// DEFINE: %{plugin} = --load-plugin=%S/libPlantedFault.so

// A pass that hangs ends with the tool that ran it.
// RUN: %S/inputs/kill-parent.sh mlir-ext-check %s %{plugin} --pipeline='builtin.module(planted-accident{kind=hang})'

// The bisection outlives a pass that crashes.
// RUN: /bin/sh %S/inputs/status.sh mlir-ext-bisect %s %{plugin} --check=same-behavior --check-arg=%s \
// RUN:   --pipeline='builtin.module(ext-canonicalize,planted-accident{kind=crash})' | FileCheck %s
// CHECK: even without any rewrite
// CHECK: status {{[12]$}}

func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %r = arith.addi %x, %zero : i32
  return %r : i32
}
