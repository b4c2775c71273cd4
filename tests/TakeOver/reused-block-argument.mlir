// --int-range-optimizations keeps its ranges by the address of each value. An argument that block merging adds must not
// get the address, and so the range, of one that was erased. Addresses vary, so this runs several times.
// RUN: /bin/sh -c 'for run in 0 1 2 3 4 5 6 7 8 9; do \
// RUN:   LD_PRELOAD=%S/../../mlir_ext/tools/libMlirExtTakeOver.so mlir-opt %s --int-range-optimizations; done' \
// RUN:   | FileCheck %s --implicit-check-not='return %c4_i64'
// CHECK-COUNT-40: arith.constant 333

func.func private @use(i64, i64, i64, i64)

func.func @pick0(%cond: i1) -> i64 {
  %k = arith.constant 4 : i64
  cf.br ^constants(%k, %k, %k, %k : i64, i64, i64, i64)
^constants(%a: i64, %b: i64, %c: i64, %d: i64):
  func.call @use(%a, %b, %c, %d) : (i64, i64, i64, i64) -> ()
  cf.cond_br %cond, ^yes, ^no
^yes:
  %x = arith.constant 333 : i64
  cf.br ^end(%x : i64)
^no:
  %y = arith.constant 444 : i64
  cf.br ^end(%y : i64)
^end(%r: i64):
  return %r : i64
}

func.func @pick1(%cond: i1) -> i64 {
  %k = arith.constant 4 : i64
  cf.br ^constants(%k, %k, %k, %k : i64, i64, i64, i64)
^constants(%a: i64, %b: i64, %c: i64, %d: i64):
  func.call @use(%a, %b, %c, %d) : (i64, i64, i64, i64) -> ()
  cf.cond_br %cond, ^yes, ^no
^yes:
  %x = arith.constant 333 : i64
  cf.br ^end(%x : i64)
^no:
  %y = arith.constant 444 : i64
  cf.br ^end(%y : i64)
^end(%r: i64):
  return %r : i64
}

func.func @pick2(%cond: i1) -> i64 {
  %k = arith.constant 4 : i64
  cf.br ^constants(%k, %k, %k, %k : i64, i64, i64, i64)
^constants(%a: i64, %b: i64, %c: i64, %d: i64):
  func.call @use(%a, %b, %c, %d) : (i64, i64, i64, i64) -> ()
  cf.cond_br %cond, ^yes, ^no
^yes:
  %x = arith.constant 333 : i64
  cf.br ^end(%x : i64)
^no:
  %y = arith.constant 444 : i64
  cf.br ^end(%y : i64)
^end(%r: i64):
  return %r : i64
}

func.func @pick3(%cond: i1) -> i64 {
  %k = arith.constant 4 : i64
  cf.br ^constants(%k, %k, %k, %k : i64, i64, i64, i64)
^constants(%a: i64, %b: i64, %c: i64, %d: i64):
  func.call @use(%a, %b, %c, %d) : (i64, i64, i64, i64) -> ()
  cf.cond_br %cond, ^yes, ^no
^yes:
  %x = arith.constant 333 : i64
  cf.br ^end(%x : i64)
^no:
  %y = arith.constant 444 : i64
  cf.br ^end(%y : i64)
^end(%r: i64):
  return %r : i64
}
