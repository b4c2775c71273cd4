// The rank is an i32.
// Symptom: invalid IR.

func.func @f() -> i32 attributes {mpi.dlti = #dlti.map<"MPI:comm_world_rank" = 3>} {
  %world = mpi.comm_world : !mpi.comm
  %rank = mpi.comm_rank(%world) : i32
  return %rank : i32
}
