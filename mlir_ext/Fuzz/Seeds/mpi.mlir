// Inputs for the canonicalization patterns of `mpi`.

func.func @blocking_messages_in_a_cast(%m: memref<12xf64>, %tag: i32, %peer: i32) -> !mpi.retval {
  %world = mpi.comm_world : !mpi.comm
  %d = memref.cast %m : memref<12xf64> to memref<?xf64>
  mpi.send(%d, %tag, %peer, %world) : memref<?xf64>, i32, i32
  %status = mpi.recv(%d, %tag, %peer, %world) : memref<?xf64>, i32, i32 -> !mpi.retval
  return %status : !mpi.retval
}

func.func @requests_on_a_cast(%m: memref<3x4xi32>, %tag: i32, %peer: i32, %comm: !mpi.comm) -> (!mpi.request, !mpi.request) {
  %d = memref.cast %m : memref<3x4xi32> to memref<?x4xi32>
  %out = mpi.isend(%d, %tag, %peer, %comm) : memref<?x4xi32>, i32, i32 -> !mpi.request
  %status, %in = mpi.irecv(%d, %tag, %peer, %comm) : memref<?x4xi32>, i32, i32 -> !mpi.retval, !mpi.request
  return %out, %in : !mpi.request, !mpi.request
}

func.func @known_rank() -> index attributes {mpi.dlti = #dlti.map<"MPI:comm_world_rank" = 3>} {
  %world = mpi.comm_world : !mpi.comm
  %rank = mpi.comm_rank(%world) : i32
  %i = arith.index_cast %rank : i32 to index
  return %i : index
}
