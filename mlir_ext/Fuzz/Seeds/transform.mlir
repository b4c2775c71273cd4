// Inputs for the folder of `transform.merge_handles`.

func.func @merge_one_handle() {
  transform.sequence failures(suppress) {
  ^bb0(%root: !transform.any_op):
    %same = transform.merge_handles %root : !transform.any_op
    %unique = transform.merge_handles deduplicate %same : !transform.any_op
    transform.print %unique : !transform.any_op
  }
  return
}
