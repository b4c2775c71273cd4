// The verifier looks only at offsets that are static.
// Symptom: invalid IR.

shard.grid @g(shape = 2)
func.func @f() -> !shard.sharding {
  %c9 = arith.constant 9 : i64
  %s = shard.sharding @g split_axes = [[0]] sharded_dims_offsets = [0, %c9, 5] : !shard.sharding
  return %s : !shard.sharding
}
