// A write that fails, as on a full disk, leaves the old file whole, even if that is the input.
// RUN: %S/inputs/write-functions.sh 200 > %t.mlir
// RUN: %S/inputs/write-functions.sh 200 > %t.original
// RUN: not /bin/bash -c "trap '' XFSZ; ulimit -f 4; mlir-ext-opt %t.mlir --ext-canonicalize -o %t.mlir" 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FULL
// RUN: diff %t.mlir %t.original
// FULL: cannot write '{{.*}}': File too large

// The name of the directory is only a name, and a stream loses nothing of what it has.
// RUN: mkdir -p '%t.a%%20b'
// RUN: mlir-ext-opt %s -o '%t.a%%20b/out.mlir'
// RUN: echo first > %t.log
// RUN: /bin/sh -c '(mlir-ext-opt %s --ext-canonicalize=profile-json=/dev/stderr -o /proc/self/fd/1; echo last) >> %t.log 2>&1'
// RUN: FileCheck %s --check-prefix=STREAM < %t.log
// STREAM: {{^}}first
// STREAM-DAG: func.func
// STREAM-DAG: "version"
// STREAM: {{^}}last

// Two passes that name one profile both add to it.
// RUN: mlir-ext-opt %s --ext-canonicalize=profile-json=%t.json --ext-simplify-loops=profile-json=%t.json -o /dev/null
// RUN: FileCheck %s --check-prefix=BOTH --implicit-check-not=version < %t.json
// BOTH-DAG: "name": "fold of arith.addi"
// BOTH-DAG: "name": "pattern SimplifyDivisionByRange"
// BOTH: "version": 1

// A file that holds something else is not taken for a profile, and stays.
// RUN: not mlir-ext-opt %s --ext-canonicalize=profile-json=%t.mlir -o /dev/null
// RUN: diff %t.mlir %t.original

func.func @f(%x: index, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %same = arith.addi %x, %c0 : index
  %low = arith.remui %same, %c8 : index
  %r = arith.minsi %low, %c8 : index
  return %r : index
}
