// The least index less the offset wraps at the width of the data layout.
// RUN: mlir-ext-opt %s --ext-canonicalize | same-behavior %s - | FileCheck %s
// CHECK-NOT: 2147483647
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} {
  func.func @f(%n: index) -> vector<2x4xi1> {
    %least = arith.constant -2147483648 : index
    %mask = vector.create_mask %least, %n : vector<3x4xi1>
    %r = vector.extract_strided_slice %mask {offsets = [1], sizes = [2], strides = [1]} : vector<3x4xi1> to vector<2x4xi1>
    return %r : vector<2x4xi1>
  }
}
