// Three ways from matmul.mlir to the LLVM dialect. Pick one with --transform-interpreter=entry-point=NAME.
!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @before(%module: !op {transform.consumed}) {
    transform.include @tile failures(propagate) (%module) : (!op) -> ()
    transform.include @vectorize failures(propagate) (%module) : (!op) -> ()
    %hoisted = transform.include @hoist failures(propagate) (%module) : (!op) -> !op
    transform.include @lower failures(propagate) (%hoisted) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @after(%module: !op {transform.consumed}) {
    transform.include @tile failures(propagate) (%module) : (!op) -> ()
    transform.ext.split_loops %module : !op
    transform.include @vectorize failures(propagate) (%module) : (!op) -> ()
    transform.ext.simplify_loops %module : !op
    %hoisted = transform.include @hoist failures(propagate) (%module) : (!op) -> !op
    transform.ext.simplify_loops %hoisted : !op
    transform.include @lower failures(propagate) (%hoisted) : (!op) -> ()
    transform.yield
  }

  // Scalar loops, for the right checksum.
  transform.named_sequence @plain(%module: !op {transform.consumed}) {
    %hoisted = transform.include @hoist failures(propagate) (%module) : (!op) -> !op
    transform.include @lower failures(propagate) (%hoisted) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @tile(%module: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %module : (!op) -> !op
    %block, %outer:3 = transform.structured.tile_using_for %matmul tile_sizes [96, 96, 96] : (!op) -> (!op, !op, !op, !op)
    %tile, %inner:3 = transform.structured.tile_using_for %block tile_sizes [4, 16, 4] : (!op) -> (!op, !op, !op, !op)
    transform.apply_patterns to %module { transform.apply_patterns.canonicalization } : !op
    transform.yield
  }

  transform.named_sequence @vectorize(%module: !op {transform.readonly}) {
    %tiles = transform.structured.match ops{["linalg.matmul"]} in %module : (!op) -> !op
    transform.structured.vectorize %tiles vector_sizes [4, 16, 4] {create_named_contraction} : !op
    transform.yield
  }

  transform.named_sequence @hoist(%module: !op {transform.consumed}) -> !op {
    transform.apply_patterns to %module {
      transform.apply_patterns.canonicalization
      transform.apply_patterns.vector.lower_masked_transfers
    } {apply_cse} : !op
    %0 = transform.apply_registered_pass "loop-invariant-code-motion" to %module : (!op) -> !op
    %1 = transform.apply_registered_pass "loop-invariant-subset-hoisting" to %0 : (!op) -> !op
    transform.apply_patterns to %1 { transform.apply_patterns.canonicalization } {apply_cse} : !op
    transform.yield %1 : !op
  }

  transform.named_sequence @lower(%module: !op {transform.consumed}) {
    %2 = transform.apply_registered_pass "one-shot-bufferize" with options = {"bufferize-function-boundaries" = true,
        "function-boundary-type-conversion" = "identity-layout-map"} to %module : (!op) -> !op
    transform.apply_patterns to %2 { transform.apply_patterns.canonicalization } {apply_cse} : !op
    transform.apply_patterns to %2 {
      transform.apply_patterns.canonicalization
      transform.apply_patterns.vector.lower_contraction lowering_strategy = "outerproduct"
      transform.apply_patterns.vector.transfer_to_scf full_unroll = true
    } : !op
    %3 = transform.apply_registered_pass "convert-linalg-to-loops" to %2 : (!op) -> !op
    %4 = transform.apply_registered_pass "convert-vector-to-llvm" to %3 : (!op) -> !op
    %5 = transform.apply_registered_pass "expand-strided-metadata" to %4 : (!op) -> !op
    %6 = transform.apply_registered_pass "affine-expand-index-ops" to %5 : (!op) -> !op
    %7 = transform.apply_registered_pass "lower-affine" to %6 : (!op) -> !op
    %8 = transform.apply_registered_pass "convert-scf-to-cf" to %7 : (!op) -> !op
    %9 = transform.apply_registered_pass "convert-to-llvm" to %8 : (!op) -> !op
    %10 = transform.apply_registered_pass "reconcile-unrealized-casts" to %9 : (!op) -> !op
    transform.yield
  }
}
