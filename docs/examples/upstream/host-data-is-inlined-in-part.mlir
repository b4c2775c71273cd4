// Upstream keeps only the first block, and so loses the store.
// Symptom: a wrong result.
// Keeps: memref.store

func.func @f(%m: memref<i32>, %x: i32, %c: i1) {
  %false = arith.constant false
  %d = acc.use_device varPtr(%m : memref<i32>) -> memref<i32>
  acc.host_data if(%false) dataOperands(%d : memref<i32>) {
    cf.cond_br %c, ^store, ^end
  ^store:
    memref.store %x, %m[] : memref<i32>
    cf.br ^end
  ^end:
    acc.terminator
  }
  return
}
