// Upstream erases the selection, though its result, or an argument of its block, is in use.
// Symptom: invalid IR or a crash.

func.func @spirv_selection_with_result(%c: i1, %p: !spirv.ptr<i32, Function>, %x: i32, %y: i32) -> i32 {
  %r = spirv.mlir.selection -> i32 {
    spirv.BranchConditional %c, ^yes, ^no
^yes:
    spirv.Store "Function" %p, %x : i32
    spirv.Branch ^done(%x : i32)
^no:
    spirv.Store "Function" %p, %y : i32
    spirv.Branch ^done(%y : i32)
^done(%v: i32):
    spirv.mlir.merge %v : i32
  }
  return %r : i32
}

func.func @spirv_selection_stores_block_argument(%c: i1, %p: !spirv.ptr<i32, Function>, %x: i32, %y: i32) {
  spirv.mlir.selection {
    spirv.BranchConditional %c, ^yes(%x : i32), ^no
^yes(%v: i32):
    spirv.Store "Function" %p, %v : i32
    spirv.Branch ^done
^no:
    spirv.Store "Function" %p, %y : i32
    spirv.Branch ^done
^done:
    spirv.mlir.merge
  }
  return
}
