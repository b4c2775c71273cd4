// RUN: mlir-ext-opt %s --allow-unregistered-dialect --ext-split-loops='remarks max-growth=50' --verify-diagnostics

func.func private @see(index)
func.func private @opaque() -> index

// Only the innermost clamp sizes the tile that is worked on, and there is room for one copy.
func.func @levels(%n: index) {
  // expected-remark @+1 {{not split: what its variable decides does not reach an innermost loop}}
  affine.for %tile = 0 to %n step 64 {
    // expected-remark @+1 {{is split: its last iterations run apart, which decides affine.min in the rest}}
    affine.for %i = 0 to min affine_map<(t)[n] -> (64, n - t)>(%tile)[%n] step 4 {
      %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%n]
      func.call @see(%size) : (index) -> ()
    }
  }
  return
}

func.func @too_large(%n: index) {
  // expected-remark @+1 {{not split: it would add 4 ops, and max-growth leaves room for 3}}
  affine.for %i = 0 to %n step 4 {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%n]
    func.call @see(%size) : (index) -> ()
  }
  return
}

func.func @refusals(%n: index) {
  // expected-remark @+1 {{not split: it holds gpu.barrier, which may not be safe to duplicate}}
  affine.for %i = 0 to %n step 4 {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%n]
    gpu.barrier
  }
  // expected-remark @+1 {{not split: it holds user.op, which may not be safe to duplicate}}
  affine.for %i = 0 to %n step 4 {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%n]
    "user.op"(%size) : (index) -> ()
  }
  // expected-remark @+1 {{not split: the iteration at which arith.minsi changes cannot be computed before the loop}}
  affine.for %i = 0 to %n {
    %limit = func.call @opaque() : () -> index
    %size = arith.minsi %i, %limit : index
    func.call @see(%size) : (index) -> ()
  }
  affine.for %i = 0 to %n step 4 {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%n]
    func.call @see(%size) : (index) -> ()
  } {ext.no_split}
  return
}
