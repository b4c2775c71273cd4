// Inputs for the canonicalization patterns of `shard`.

shard.grid @devices(shape = 3x2)

func.func @constant_halos() -> (!shard.sharding, !shard.sharding) {
  %c0 = arith.constant 0 : i64
  %c2 = arith.constant 2 : i64
  %a = shard.sharding @devices split_axes = [[0]] halo_sizes = [%c2, 1] : !shard.sharding
  %b = shard.sharding @devices split_axes = [[], [1]] halo_sizes = [0, %c0] : !shard.sharding
  return %a, %b : !shard.sharding, !shard.sharding
}

func.func @constant_offsets() -> (!shard.sharding, !shard.sharding) {
  %c4 = arith.constant 4 : i64
  %even = shard.sharding @devices split_axes = [[0]] sharded_dims_offsets = [0, 2, %c4, 6] : !shard.sharding
  %uneven = shard.sharding @devices split_axes = [[1]] sharded_dims_offsets = [0, %c4, 5] : !shard.sharding
  return %even, %uneven : !shard.sharding, !shard.sharding
}

func.func @sharded_twice_alike(%t: tensor<6x4xf32>) -> (tensor<6x4xf32>, tensor<6x4xf32>) {
  %s = shard.sharding @devices split_axes = [[0]] : !shard.sharding
  %u = shard.sharding @devices split_axes = [[0], []] : !shard.sharding
  %a = shard.shard %t to %s : tensor<6x4xf32>
  %b = shard.shard %t to %u : tensor<6x4xf32>
  return %a, %b : tensor<6x4xf32>, tensor<6x4xf32>
}

func.func @sharded_in_two_ways(%t: tensor<6x4xf32>) -> (tensor<6x4xf32>, tensor<6x4xf32>) {
  %rows = shard.sharding @devices split_axes = [[0]] : !shard.sharding
  %columns = shard.sharding @devices split_axes = [[], [1]] : !shard.sharding
  %a = shard.shard %t to %rows : tensor<6x4xf32>
  %b = shard.shard %t to %columns annotate_for_users : tensor<6x4xf32>
  return %a, %b : tensor<6x4xf32>, tensor<6x4xf32>
}

func.func @all_over_no_axis(%t: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %a = shard.all_gather %t on @devices gather_axis = 1 : tensor<6x4xf32> -> tensor<6x4xf32>
  %b = shard.all_reduce %a on @devices reduction = max : tensor<6x4xf32> -> tensor<6x4xf32>
  %c = shard.all_slice %b on @devices slice_axis = 0 : tensor<6x4xf32> -> tensor<6x4xf32>
  %d = shard.all_to_all %c on @devices split_axis = 0 concat_axis = 1 : tensor<6x4xf32> -> tensor<6x4xf32>
  return %d : tensor<6x4xf32>
}

func.func @rooted_over_no_axis(%t: tensor<6xi32>) -> tensor<6xi32> {
  %a = shard.broadcast %t on @devices root = [] : (tensor<6xi32>) -> tensor<6xi32>
  %b = shard.gather %a on @devices gather_axis = 0 root = [] : (tensor<6xi32>) -> tensor<6xi32>
  %c = shard.reduce %b on @devices root = [] : (tensor<6xi32>) -> tensor<6xi32>
  return %c : tensor<6xi32>
}

func.func @scatters_over_no_axis(%t: tensor<6xi32>) -> tensor<6xi32> {
  %a = shard.scatter %t on @devices scatter_axis = 0 root = [] : (tensor<6xi32>) -> tensor<6xi32>
  %b = shard.reduce_scatter %a on @devices scatter_axis = 0 : tensor<6xi32> -> tensor<6xi32>
  return %b : tensor<6xi32>
}

func.func @messages_over_no_axis(%t: tensor<6xi32>) -> tensor<6xi32> {
  %a = shard.send %t on @devices destination = [] : (tensor<6xi32>) -> tensor<6xi32>
  %b = shard.recv %a on @devices : (tensor<6xi32>) -> tensor<6xi32>
  %c = shard.shift %b on @devices grid_axes = [1] shift_axis = 1 offset = 0 rotate : tensor<6xi32> -> tensor<6xi32>
  return %c : tensor<6xi32>
}
