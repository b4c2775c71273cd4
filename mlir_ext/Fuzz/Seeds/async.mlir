// Inputs for the canonicalization pattern of the async dialect, and for those that look into its regions.

func.func @await_empty_group(%x: i32) -> i32 {
  %size = arith.constant 0 : index
  %group = async.create_group %size : !async.group
  async.await_all %group
  async.await_all %group
  return %x : i32
}

func.func @await_filled_group(%token: !async.token) -> index {
  %size = arith.constant 1 : index
  %group = async.create_group %size : !async.group
  %rank = async.add_to_group %token, %group : !async.token
  async.await_all %group
  return %rank : index
}

func.func @execute_yields_constant() -> i32 {
  %token, %value = async.execute -> !async.value<i32> {
    %three = arith.constant 3 : i32
    %six = arith.addi %three, %three : i32
    async.yield %six : i32
  }
  %result = async.await %value : !async.value<i32>
  return %result : i32
}

func.func @execute_forwards_operand(%after: !async.token, %input: !async.value<f32>, %out: memref<f32>) -> !async.value<f32> {
  %token, %value = async.execute [%after] (%input as %x: !async.value<f32>) -> !async.value<f32> {
    memref.store %x, %out[] : memref<f32>
    async.yield %x : f32
  }
  async.await %token : !async.token
  return %value : !async.value<f32>
}
