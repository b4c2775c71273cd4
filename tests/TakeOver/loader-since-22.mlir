// DEFINE: %{preload} = env LD_PRELOAD=%S/../../mlir_ext/tools/libMlirExtTakeOver.so

// A user's patterns run, even those that a correction would take for upstream's by their names.
// RUN: %{preload} MLIR_EXT_STATUS=1 load-locally %S/libModule.so 2>&1 | FileCheck %s --check-prefixes=MODULE,ONE-CALL
// MODULE-DAG: marked index.cmp
// MODULE-DAG: marked arith.index_cast
// MODULE-DAG: marked arith.index_cast
// ONE-CALL-DAG: took over 1 calls

// Another MLIR keeps its own drivers, also beside ours, whichever is loaded first.
// RUN: %{preload} load-locally %S/libOtherMLIR.so 2>&1 | FileCheck %s --check-prefix=OTHER
// RUN: %{preload} MLIR_EXT_STATUS=1 load-locally %S/libOtherMLIR.so %S/libModule.so 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=OTHER,MODULE,ONE-CALL
// RUN: %{preload} MLIR_EXT_STATUS=1 load-locally %S/libModule.so %S/libOtherMLIR.so 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=OTHER,MODULE,ONE-CALL
// OTHER-DAG: warning: the take-over is not active, {{.*}} built for libMLIR.so.{{.*}} has its MLIR in {{.*}}libOtherMLIR.so
// OTHER-DAG: the other driver got 42

// So does one that has only the name of ours, and one whose calls cannot reach us.
// RUN: %{preload} load-locally %S/libNamesake.so 2>&1 | FileCheck %s --check-prefix=NAMESAKE
// NAMESAKE-DAG: warning: the take-over is not active, {{.*}} built for another build of {{.*}}libNamesake.so
// NAMESAKE-DAG: the other driver got 42
// RUN: %{preload} load-locally %S/libSymbolic.so 2>&1 | FileCheck %s --check-prefix=SYMBOLIC
// SYMBOLIC-DAG: warning: the take-over is not active, {{.*}} -Bsymbolic-functions {{.*}}libSymbolic.so
// SYMBOLIC-DAG: the other driver got 42

// The module runs once before a fork and twice after it, and each time makes three rewrites.
// RUN: %{preload} MLIR_EXT_PROFILE_JSON=%t.json MLIR_EXT_LOG=%t.log load-locally %S/libModule.so fork %S/libModule.so
// RUN: FileCheck %s --check-prefix=FORKED < %t.json
// FORKED: {{^}}  "rewrites": [
// FORKED: "name": "pattern {{.*}}IndexCastOfIndexCast"
// FORKED-NOT: "name"
// FORKED: "successes": 6
// RUN: count 9 < %t.log
// RUN: FileCheck %s --check-prefix=NINTH < %t.log
// NINTH: "number":9,

// Eight processes at once share the two files.
// RUN: /bin/sh -c 'for i in 1 2 3 4 5 6 7 8; do LD_PRELOAD=%S/../../mlir_ext/tools/libMlirExtTakeOver.so \
// RUN:   MLIR_EXT_PROFILE_JSON=%t.all.json MLIR_EXT_LOG=%t.all.log load-locally %S/libModule.so & done; wait'
// RUN: FileCheck %s --check-prefix=PARALLEL < %t.all.json
// PARALLEL: {{^}}  "rewrites": [
// PARALLEL: "name": "pattern {{.*}}IndexCastOfIndexCast"
// PARALLEL-NOT: "name"
// PARALLEL: "successes": 16
// RUN: count 24 < %t.all.log
// RUN: FileCheck %s --check-prefix=LAST < %t.all.log
// LAST: "number":24,
