// Upstream makes memref<-2xi32>, which does not parse again.
// Symptom: invalid IR.
func.func private @use(memref<?xi32>)
func.func @view_negative_size(%run: i1, %m: memref<16xi8>) {
  %c0 = arith.constant 0 : index
  %cm2 = arith.constant -2 : index
  scf.if %run {
    %v = memref.view %m[%c0][%cm2] : memref<16xi8> to memref<?xi32>
    func.call @use(%v) : (memref<?xi32>) -> ()
  }
  return
}

// Upstream makes a static size of -2, which does not verify. A negative offset fails likewise.
func.func private @use1(memref<?xi32>)
func.func @reinterpret_cast_negative_size(%run: i1, %m: memref<8xi32>) {
  %cm2 = arith.constant -2 : index
  scf.if %run {
    %r = memref.reinterpret_cast %m to offset: [0], sizes: [%cm2], strides: [1] : memref<8xi32> to memref<?xi32>
    func.call @use1(%r) : (memref<?xi32>) -> ()
  }
  return
}
