// The input is split wherever mlir-opt splits it.
// RUN: mlir-ext-check %s --split-input-file --pipeline='builtin.module(cse)'

func.func @f(%x: i32) -> i32 { return %x : i32 }

  // -----

func.func @f(%x: i8) -> i8 { return %x : i8 }
