// No `index` of 4 bits can state a size of 8, so that input shows nothing.
// RUN: mlir-ext-check %s --pipeline='builtin.module(canonicalize)' | FileCheck %s
// CHECK: faults: 0, functions that agree: 1

module attributes {dlti.dl_spec = #dlti.dl_spec<index = 4 : i64>} {
  func.func @f(%n: index) -> tensor<?xi8> attributes {ext.inputs = [array<i64: 4>]} {
    %zero = arith.constant 0 : i8
    %empty = tensor.empty() : tensor<4xi8>
    %filled = linalg.fill ins(%zero : i8) outs(%empty : tensor<4xi8>) -> tensor<4xi8>
    %padded = tensor.pad %filled low[0] high[%n] { ^bb0(%i: index): tensor.yield %zero : i8 } : tensor<4xi8> to tensor<?xi8>
    return %padded : tensor<?xi8>
  }
}
