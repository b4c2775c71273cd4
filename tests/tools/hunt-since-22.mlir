// A seeded slice of the hunt finds nothing in our passes.
// RUN: mlir-ext-hunt --programs=1000 --timeout=100 | FileCheck %s --check-prefix=CLEAN
// RUN: mlir-ext-hunt --programs=300 --timeout=100 --seed=2 --pipeline='builtin.module(ext-simplify-loops)' \
// RUN:   | FileCheck %s --check-prefix=CLEAN
// CLEAN: findings: 0, programs: {{[0-9]+}}, checked: {{[0-9][0-9][0-9]+}},

// The same search finds faults in upstream's patterns.
// RUN: not mlir-ext-hunt --programs=300 --pipeline='builtin.module(ext-canonicalize{corrections=false})' \
// RUN:   | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: findings: {{[1-9]}}

// A seed file is tried as it is, and a finding is saved as a file that shows it again.
// RUN: not mlir-ext-hunt %s --programs=1 --load-plugin=%S/libPlantedFault.so \
// RUN:   --pipeline='builtin.module(planted-faults)' --out=%t | FileCheck %s --check-prefix=PLANTED
// RUN: not mlir-ext-check %t/*PeelFactor*.mlir --load-plugin=%S/libPlantedFault.so \
// RUN:   --pipeline='builtin.module(planted-faults)' | FileCheck %s --check-prefix=PLANTED
// PLANTED: PeelFactor

// A second hunt keeps a finding that someone has edited.
// RUN: /bin/sh -c 'for file in %t/*PeelFactor*.mlir; do echo "// Cut down." >> $file; done'
// RUN: not mlir-ext-hunt %s --programs=1 --load-plugin=%S/libPlantedFault.so \
// RUN:   --pipeline='builtin.module(planted-faults)' --out=%t
// RUN: cat %t/*.mlir | FileCheck %s --check-prefix=KEPT
// KEPT: {{^}}// Cut down.
func.func @f(%a: i32) -> i32 {
  %factor = arith.constant 1234 : i32
  %r = arith.muli %a, %factor : i32
  return %r : i32
}
