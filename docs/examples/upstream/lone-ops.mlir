// The patterns find nothing in @lone, and something in @paired.

func.func private @see(index)

func.func @lone(%n: index, %c: i1, %x: i8) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %signed = arith.index_cast %x : i8 to index
  %unsigned = arith.index_castui %x : i8 to index
  scf.for %i = %zero to %n step %one {
    scf.if %c {
      func.call @see(%signed) : (index) -> ()
    }
    func.call @see(%unsigned) : (index) -> ()
  }
  return
}

func.func @paired(%n: index, %c: i1, %x: i8, %t: tensor<4xi8>) -> tensor<?xi8> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %wide = arith.index_cast %x : i8 to index
  %same = arith.index_cast %wide : index to i8
  scf.for %i = %n to %n step %one {
    func.call @see(%i) : (index) -> ()
  }
  scf.if %c {
    func.call @see(%zero) : (index) -> ()
  }
  scf.if %c {
    func.call @see(%one) : (index) -> ()
  }
  %cast = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %r = scf.for %i = %zero to %n step %one iter_args(%u = %cast) -> tensor<?xi8> {
    %next = tensor.insert %same into %u[%zero] : tensor<?xi8>
    scf.yield %next : tensor<?xi8>
  }
  return %r : tensor<?xi8>
}
