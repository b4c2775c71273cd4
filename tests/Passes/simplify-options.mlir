// RUN: mlir-ext-opt %s --ext-simplify-loops | FileCheck %s --check-prefixes=TILED,PLAIN
// RUN: mlir-ext-opt %s --ext-simplify-loops=normalize=always | FileCheck %s --check-prefixes=NORMAL,PLAIN
// RUN: mlir-ext-opt %s --ext-simplify-loops=normalize=never | FileCheck %s --check-prefixes=TILED,STEPPED
// RUN: mlir-ext-opt %s --ext-simplify-loops=skip-ops=affine.for,arith.maxsi | FileCheck %s --check-prefixes=TILED,STEPPED,CLAMP
// RUN: mlir-ext-opt %s --ext-simplify-loops=disable-patterns=DecideMaxSIByRange | FileCheck %s --check-prefix=CLAMP
// RUN: mlir-ext-opt %s --ext-simplify-loops=profile 2>&1 | FileCheck %s --check-prefix=PROFILE
// RUN: not mlir-ext-opt %s --ext-simplify-loops=disable-patterns=NoSuch 2>&1 | FileCheck %s --check-prefix=UNKNOWN

// PROFILE: pattern DecideMaxSIByRange
// UNKNOWN: ext-simplify-loops: no pattern has the name or label 'NoSuch'

func.func private @see(index)

// TILED: affine.for %{{.*}} = 0 to 64 step 16
// NORMAL: affine.for %{{.*}} = 0 to 4 {
// NORMAL: affine.for %{{.*}} = 0 to 16 {
// PLAIN: affine.for %{{.*}} = 0 to 5 {
// STEPPED: affine.for %{{.*}} = 0 to 10 step 2
// CLAMP: arith.maxsi
func.func @f() {
  affine.for %tile = 0 to 64 step 16 {
    affine.for %i = affine_map<(t) -> (t)>(%tile) to affine_map<(t) -> (t + 16)>(%tile) {
      func.call @see(%i) : (index) -> ()
    }
  }
  %zero = arith.constant 0 : index
  affine.for %i = 0 to 10 step 2 {
    %same = arith.maxsi %i, %zero : index
    func.call @see(%same) : (index) -> ()
  }
  return
}
