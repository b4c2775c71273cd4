// No lane is on, so neither the scatter nor the masked store that it becomes uses the poison.
// RUN: mlir-ext-opt %s --ext-canonicalize | same-behavior %s - | FileCheck %s

// CHECK: vector.maskedstore
func.func @f(%data: memref<?xi8>, %mask: vector<2xi1>, %value: vector<2xi8>) {
  %start = ub.poison : index
  %offsets = arith.constant dense<[0, 1]> : vector<2xindex>
  vector.scatter %data[%start] [%offsets], %mask, %value : memref<?xi8>, vector<2xindex>, vector<2xi1>, vector<2xi8>
  return
}
