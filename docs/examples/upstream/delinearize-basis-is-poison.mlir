// Upstream drops the operand but keeps its dynamic marker, then crashes.
// Symptom: a crash.
func.func @delinearize_basis_is_poison(%flag: i1, %x: index) -> index {
  %r = scf.if %flag -> index {
    %z = ub.poison : index
    %p:2 = affine.delinearize_index %x into (4, %z) : index, index
    %v = arith.addi %p#0, %p#1 : index
    scf.yield %v : index
  } else {
    scf.yield %x : index
  }
  return %r : index
}

// Upstream makes the basis static, then dies of SIGFPE.
func.func @delinearize_basis_is_zero(%flag: i1, %x: index) -> index {
  %r = scf.if %flag -> index {
    %z = arith.constant 0 : index
    %k = arith.constant 9 : index
    %p:2 = affine.delinearize_index %k into (4, %z) : index, index
    %v = arith.addi %p#0, %p#1 : index
    scf.yield %v : index
  } else {
    scf.yield %x : index
  }
  return %r : index
}

// Upstream stores INT64_MIN in the static basis, where it means kDynamic, and drops the operand.
func.func @linearize_basis_is_the_dynamic_marker(%flag: i1, %x: index) -> index {
  %r = scf.if %flag -> index {
    %z = arith.constant -9223372036854775808 : index
    %v = affine.linearize_index [%x, %x] by (4, %z) : index
    scf.yield %v : index
  } else {
    scf.yield %x : index
  }
  return %r : index
}
