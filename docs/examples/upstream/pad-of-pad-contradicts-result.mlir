// Upstream makes one pad of 2 elements by 2 with a result of 6, which does not verify.
// Symptom: invalid IR.
func.func private @use(tensor<6xi32>)
func.func @pad_of_pad_contradicts_result(%run: i1, %t: tensor<2xi32>, %v: i32) {
  %c1 = arith.constant 1 : index
  scf.if %run {
    %p = tensor.pad %t low[%c1] high[0] {
    ^bb0(%i: index):
      tensor.yield %v : i32
    } : tensor<2xi32> to tensor<5xi32>
    %q = tensor.pad %p low[1] high[0] {
    ^bb0(%i: index):
      tensor.yield %v : i32
    } : tensor<5xi32> to tensor<6xi32>
    func.call @use(%q) : (tensor<6xi32>) -> ()
  }
  return
}

// Upstream merges the slices into one that is statically out of bounds, which does not verify.
func.func private @use1(tensor<8x3xi32>)
func.func @pad_orthogonal_out_of_bounds(%run: i1, %t: tensor<4x4xi32>, %n: index, %m: index, %h: index) {
  %v = arith.constant 0 : i32
  scf.if %run {
    %a = tensor.extract_slice %t[0, 0] [%n, %m] [1, 1] : tensor<4x4xi32> to tensor<?x?xi32>
    %p = tensor.pad %a low[0, 0] high[%h, 0] {
    ^bb0(%i: index, %j: index):
      tensor.yield %v : i32
    } : tensor<?x?xi32> to tensor<8x?xi32>
    %b = tensor.extract_slice %p[0, 3] [8, 2] [1, 1] : tensor<8x?xi32> to tensor<8x2xi32>
    %q = tensor.pad %b low[0, 0] high[0, 1] {
    ^bb0(%i: index, %j: index):
      tensor.yield %v : i32
    } : tensor<8x2xi32> to tensor<8x3xi32>
    func.call @use1(%q) : (tensor<8x3xi32>) -> ()
  }
  return
}
