// Inputs and results are carried across each change of a function's type, and a slip after it still shows.
// DEFINE: %{buffers} = one-shot-bufferize{bufferize-function-boundaries buffer-alignment=0 function-boundary-type-conversion=identity-layout-map}
// DEFINE: %{lower} = convert-linalg-to-loops, expand-strided-metadata, lower-affine, convert-scf-to-cf
// DEFINE: %{check} = mlir-ext-check --inputs=8 --load-plugin=%S/../tools/libPlantedFault.so
// RUN: split-file %s %t

// RUN: %{check} %t/tensors --pipeline='builtin.module(one-shot-bufferize{bufferize-function-boundaries}, \
// RUN:   buffer-deallocation-pipeline, %{lower}, convert-to-llvm, reconcile-unrealized-casts)' | FileCheck %s
// CHECK: pass one-shot-bufferize: 1 of 1 changed functions agree
// CHECK: pass convert-to-llvm: 1 of 1 changed functions agree
// RUN: %{check} %t/tensors --pipeline='builtin.module(%{buffers}, %{lower}, finalize-memref-to-llvm, \
// RUN:   convert-func-to-llvm{use-bare-ptr-memref-call-conv}, convert-to-llvm)'
// RUN: not %{check} %t/tensors --pipeline='builtin.module(%{buffers}, %{lower}, convert-to-llvm, \
// RUN:   planted-slip{kind=swap op=llvm.fsub}, cse)' | FileCheck %s --check-prefix=SLIP
// SLIP: error: pass planted-slip changes what @f does
// SLIP: pass planted-slip: wrong

// A result that is dropped because it is an argument.
// RUN: %{check} %t/private --pipeline='builtin.module(%{buffers}, drop-equivalent-buffer-results)'
// RUN: %{check} %t/layout --pipeline='builtin.module(normalize-memrefs)'
// RUN: %{check} %t/outside --pipeline='builtin.module(convert-vector-to-scf, %{lower}, convert-vector-to-llvm, convert-to-llvm)'

// A change that cannot be followed leaves its pass unchecked, but not the next.
// RUN: not %{check} %t/wide --pipeline='builtin.module(func.func(arith-emulate-wide-int), \
// RUN:   planted-slip{kind=swap op=arith.subi})' | FileCheck %s --check-prefix=AFTER
// AFTER: error: pass planted-slip changes what @f does
// AFTER: pass arith-emulate-wide-int: 0 of 1 {{.*}} its type has changed

//--- tensors
func.func @f(%a: tensor<3x4xf32>, %b: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %empty = tensor.empty() : tensor<3x4xf32>
  %r = linalg.sub ins(%a, %b : tensor<3x4xf32>, tensor<3x4xf32>) outs(%empty : tensor<3x4xf32>) -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}
//--- private
func.func private @f(%a: tensor<4xi8>, %b: tensor<4xi8>, %i: index, %x: i8) -> tensor<4xi8> {
  %r = tensor.insert %x into %b[%i] : tensor<4xi8>
  return %r : tensor<4xi8>
}
//--- layout
!tiled = memref<8xi32, affine_map<(i) -> (i mod 4, i floordiv 4)>>
func.func @f(%m: !tiled) {
  affine.for %i = 0 to 7 {
    %x = affine.load %m[%i + 1] : !tiled
    affine.store %x, %m[%i] : !tiled
  }
  return
}
//--- outside
memref.global @count : memref<2xi32> = dense<[1, 2]>
func.func private @visit(memref<*xi32>) -> memref<*xi32>
func.func @f(%m: memref<?xi32>, %v: vector<2x2xi8>, %holds: i1) -> memref<*xi32> {
  %count = memref.get_global @count : memref<2xi32>
  %x = affine.load %m[0] : memref<?xi32>
  affine.store %x, %count[1] : memref<2xi32>
  vector.print %v : vector<2x2xi8>
  cf.assert %holds, "it fails"
  %any = memref.cast %m : memref<?xi32> to memref<*xi32>
  %r = call @visit(%any) : (memref<*xi32>) -> memref<*xi32>
  return %r : memref<*xi32>
}
//--- wide
func.func @f(%a: i64, %b: i32, %c: i32) -> (i64, i32) {
  %r = arith.subi %b, %c : i32
  return %a, %r : i64, i32
}
