// A fixpoint: every select goes.
// RUN: mlir-ext-opt %s --ext-simplify-loops | same-behavior %s - | FileCheck %s --implicit-check-not=arith.select

// CHECK: func.func
func.func @f(%u: index) -> index {
%ten = arith.constant 10 : index
%three = arith.constant 3 : index
%x0 = arith.remui %u, %three : index
%c0 = arith.cmpi slt, %x0, %ten : index
%x1 = arith.select %c0, %x0, %u : index
%c1 = arith.cmpi slt, %x1, %ten : index
%x2 = arith.select %c1, %x1, %u : index
%c2 = arith.cmpi slt, %x2, %ten : index
%x3 = arith.select %c2, %x2, %u : index
%c3 = arith.cmpi slt, %x3, %ten : index
%x4 = arith.select %c3, %x3, %u : index
%c4 = arith.cmpi slt, %x4, %ten : index
%x5 = arith.select %c4, %x4, %u : index
%c5 = arith.cmpi slt, %x5, %ten : index
%x6 = arith.select %c5, %x5, %u : index
%c6 = arith.cmpi slt, %x6, %ten : index
%x7 = arith.select %c6, %x6, %u : index
%c7 = arith.cmpi slt, %x7, %ten : index
%x8 = arith.select %c7, %x7, %u : index
%c8 = arith.cmpi slt, %x8, %ten : index
%x9 = arith.select %c8, %x8, %u : index
%c9 = arith.cmpi slt, %x9, %ten : index
%x10 = arith.select %c9, %x9, %u : index
%c10 = arith.cmpi slt, %x10, %ten : index
%x11 = arith.select %c10, %x10, %u : index
%c11 = arith.cmpi slt, %x11, %ten : index
%x12 = arith.select %c11, %x11, %u : index
%c12 = arith.cmpi slt, %x12, %ten : index
%x13 = arith.select %c12, %x12, %u : index
%c13 = arith.cmpi slt, %x13, %ten : index
%x14 = arith.select %c13, %x13, %u : index
%c14 = arith.cmpi slt, %x14, %ten : index
%x15 = arith.select %c14, %x14, %u : index
%c15 = arith.cmpi slt, %x15, %ten : index
%x16 = arith.select %c15, %x15, %u : index
%c16 = arith.cmpi slt, %x16, %ten : index
%x17 = arith.select %c16, %x16, %u : index
%c17 = arith.cmpi slt, %x17, %ten : index
%x18 = arith.select %c17, %x17, %u : index
%c18 = arith.cmpi slt, %x18, %ten : index
%x19 = arith.select %c18, %x18, %u : index
%c19 = arith.cmpi slt, %x19, %ten : index
%x20 = arith.select %c19, %x19, %u : index
return %x20 : index
}
