// RUN: mlir-ext-opt %s --ext-range-canonicalize --split-input-file | FileCheck %s

// CHECK-LABEL: @wraps_at_32_bits
// CHECK: arith.cmpi
// CHECK-LABEL: @fits_in_32_bits
// CHECK-NOT: arith.cmpi
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
  func.func @wraps_at_32_bits(%a: i16) -> i1 {
    %c0 = arith.constant 0 : index
    %scale = arith.constant 65536 : index
    %wide = arith.index_castui %a : i16 to index
    %product = arith.muli %wide, %scale : index
    %isNegative = arith.cmpi slt, %product, %c0 : index
    return %isNegative : i1
  }
  func.func @fits_in_32_bits(%a: i16) -> i1 {
    %c0 = arith.constant 0 : index
    %scale = arith.constant 32768 : index
    %wide = arith.index_castui %a : i16 to index
    %product = arith.muli %wide, %scale : index
    %isNegative = arith.cmpi slt, %product, %c0 : index
    return %isNegative : i1
  }
}

// -----

// CHECK-LABEL: @fits_in_64_bits
// CHECK-NOT: arith.cmpi
func.func @fits_in_64_bits(%a: i16) -> i1 {
  %c0 = arith.constant 0 : index
  %scale = arith.constant 65536 : index
  %wide = arith.index_castui %a : i16 to index
  %product = arith.muli %wide, %scale : index
  %isNegative = arith.cmpi slt, %product, %c0 : index
  return %isNegative : i1
}
