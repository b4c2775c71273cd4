// The first sharding is unknown. In the second function, neither op dominates the other.
// Symptom: a crash.

func.func @shard_of_unknown_sharding(%t: tensor<6xf32>, %s: !shard.sharding) -> (tensor<6xf32>, tensor<6xf32>) {
  %a = shard.shard %t to %s : tensor<6xf32>
  %b = shard.shard %t to %s : tensor<6xf32>
  return %a, %b : tensor<6xf32>, tensor<6xf32>
}

shard.grid @g(shape = 2)
func.func @shard_in_other_block(%t: tensor<6xf32>, %c: i1) -> tensor<6xf32> {
  %s = shard.sharding @g split_axes = [[0]] : !shard.sharding
  cf.cond_br %c, ^then, ^else
^then:
  %a = shard.shard %t to %s : tensor<6xf32>
  return %a : tensor<6xf32>
^else:
  %u = shard.sharding @g split_axes = [[0], []] : !shard.sharding
  %b = shard.shard %t to %u : tensor<6xf32>
  return %b : tensor<6xf32>
}
