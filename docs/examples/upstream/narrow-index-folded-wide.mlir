// In 32 bits, -2 divided by 2 as unsigned is 2147483647. Upstream gives -1.
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32>} {
  func.func @f() -> index {
    %large = arith.constant -2 : index
    %two = arith.constant 2 : index
    %half = arith.divui %large, %two : index
    return %half : index
  }
}
