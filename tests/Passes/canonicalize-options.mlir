// RUN: mlir-ext-opt %s --ext-canonicalize=disable-patterns=ConvertTrivialIfToSelect | FileCheck %s --check-prefix=IF
// RUN: mlir-ext-opt %s --ext-canonicalize=enable-patterns=AddIAddConstant | FileCheck %s --check-prefix=IF
// RUN: mlir-ext-opt %s --ext-canonicalize=filter-dialects=arith,linalg | FileCheck %s --check-prefix=IF
// RUN: mlir-ext-opt %s --ext-canonicalize=filter-dialects=scf | FileCheck %s --check-prefix=SELECT
// RUN: mlir-ext-opt %s --ext-canonicalize=skip-ops=scf.if | FileCheck %s --check-prefix=IF
// RUN: mlir-ext-opt %s --ext-canonicalize=skip-attribute=keep | FileCheck %s --check-prefix=ADD
// RUN: mlir-ext-opt %s --ext-canonicalize=fold=false | FileCheck %s --check-prefix=ADD
// RUN: mlir-ext-opt %s --ext-canonicalize=erase-dead-ops=false | FileCheck %s --check-prefix=DEAD
// RUN: mlir-ext-opt %s --ext-canonicalize=check-patterns | same-behavior %s -
// RUN: mlir-ext-opt %s --ext-canonicalize='profile profile-json=%t.json profile-trace=%t.trace' 2>&1 | FileCheck %s --check-prefix=TABLE
// RUN: FileCheck %s --check-prefix=JSON < %t.json
// RUN: FileCheck %s --check-prefix=TRACE < %t.trace
// RUN: mlir-ext-opt %s --ext-canonicalize --mlir-disable-threading --mlir-debug-counter=ext-rewrite-count=0 | FileCheck %s --check-prefixes=DEAD,ADD,IF
// RUN: mlir-ext-opt %s --ext-canonicalize --log-actions-to=- | FileCheck %s --check-prefix=LOG

// RUN: not mlir-ext-opt %s --ext-canonicalize=disable-patterns=Misspelt 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: not mlir-ext-opt %s --ext-canonicalize=filter-dialects=Misspelt 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: not mlir-ext-opt %s --ext-canonicalize=skip-ops=arith.Misspelt 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: not mlir-ext-opt %s --ext-canonicalize=profile-json=%t/Misspelt/x 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: mlir-ext-opt %s --ext-canonicalize=max-iterations=1
// RUN: not mlir-ext-opt %s --ext-canonicalize='max-iterations=1 test-convergence'

// DEAD: arith.muli
// ADD: arith.addi
// IF: scf.if
// SELECT: arith.select
// TABLE: time (ms) attempts successes rewrite
// TABLE: 1 fold of arith.addi
// JSON: "name": "fold of arith.addi"
// TRACE: "traceEvents":[{{.*}}"name":"fold of arith.addi"
// LOG: `ext-rewrite` fold of arith.addi
// BAD: error: {{.*}}Misspelt
func.func @f(%c: i1, %a: i32, %b: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %dead = arith.muli %a, %b : i32
  %same = arith.addi %a, %zero {keep} : i32
  %r = scf.if %c -> i32 {
    scf.yield %same : i32
  } else {
    scf.yield %b : i32
  }
  return %r : i32
}
