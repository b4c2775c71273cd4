// Every pass, with every option.
// RUN: mlir-ext-opt %s \
// RUN:   --ext-canonicalize='profile profile-json=%t.json profile-trace=%t.trace' \
// RUN:   --ext-canonicalize='top-down=false region-simplify=disabled max-iterations=5 max-num-rewrites=99' \
// RUN:   --ext-canonicalize='test-convergence disable-patterns=CombineIfs enable-patterns=CombineIfs confirming-sweep=false fold' \
// RUN:   --ext-canonicalize='erase-dead-ops cse-constants hoist-constants skip-ops=func.call,scf.if skip-attribute=keep' \
// RUN:   --ext-canonicalize=check-patterns 2> %t.table | FileCheck %s
// RUN: FileCheck %s --check-prefix=PROFILE < %t.table
// RUN: FileCheck %s --check-prefix=PROFILE < %t.json
// RUN: FileCheck %s --check-prefix=PROFILE < %t.trace
// RUN: mlir-ext-opt %s --ext-canonicalize=cse-between-iterations | FileCheck %s
// RUN: mlir-ext-opt %s --ext-canonicalize=region-simplify=normal | FileCheck %s
// RUN: mlir-ext-opt %s --ext-canonicalize=region-simplify=aggressive | FileCheck %s
// RUN: mlir-ext-opt %s --ext-range-canonicalize='promote-single-iter at-most-once-to-if assume-no-wrap budget=999 \
// RUN:   remarks' | FileCheck %s --check-prefix=INLINED
// RUN: mlir-ext-opt %s --ext-simplify-loops='promote-single-iter report at-most-once-to-if assume-no-wrap \
// RUN:   budget=999 remarks' | FileCheck %s --check-prefix=INLINED
// RUN: mlir-ext-opt %s --ext-simplify-loops='normalize=always top-down max-iterations=9' | FileCheck %s --check-prefix=INLINED
// RUN: mlir-ext-opt %s --ext-split-loops='max-growth=100 assume-no-wrap budget=999 remarks' | FileCheck %s --check-prefix=LOOP
// RUN: mlir-ext-opt %s --ext-affine-loop-normalize='promote-single-iter remarks' | FileCheck %s --check-prefix=INLINED
// RUN: mlir-ext-opt %s --ext-affine-simplify-structures --ext-hoist-tile-buffers | FileCheck %s --check-prefix=LOOP
// RUN: mlir-ext-opt %s --ext-affine-data-copy-generate='fast-mem-capacity=8 fast-mem-space=2 generate-dma \
// RUN:   min-dma-transfer=4 slow-mem-space=0 skip-non-unit-stride-loops tag-mem-space=3' \
// RUN:   | FileCheck %s --check-prefix=COPIED

// CHECK-NOT: arith.addi
// CHECK: return
// PROFILE: fold of arith.addi
// INLINED-NOT: affine.for
// INLINED: affine.store
// LOOP: affine.for
// COPIED-DAG: memref<1xi32, 2>
// COPIED-DAG: memref<1xi32, 3>
// COPIED: affine.dma_start
func.func @f(%x: i32, %out: memref<4xi32>) {
  %zero = arith.constant 0 : i32
  %sum = arith.addi %x, %zero : i32
  affine.for %i = 2 to 3 {
    affine.store %sum, %out[%i] : memref<4xi32>
  }
  return
}
