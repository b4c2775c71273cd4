#!/bin/sh
# same-behavior BEFORE AFTER copies AFTER, which may be "-", to its output if mlir-ext-check finds
# that both compute the same. So it can stand in a pipe before FileCheck.
after=$(mlir-opt "$2" --allow-unregistered-dialect --mlir-print-local-scope) &&
  printf '%s\n' "$after" | mlir-ext-check "$1" - --allow-unregistered-dialect >&2 &&
  printf '%s\n' "$after"
