// The product of two matrices whose sizes no tile divides, and a program that times it.
// RUN: mlir-ext-opt %s --transform-preload-library=transform-library-paths=%S/schedule.mlir \
// RUN:   --transform-interpreter=entry-point=before | mlir-runner -O3 --entry-point-result=void | FileCheck %s
// RUN: mlir-ext-opt %s --transform-preload-library=transform-library-paths=%S/schedule.mlir \
// RUN:   --transform-interpreter=entry-point=after | mlir-runner -O3 --entry-point-result=void | FileCheck %s
// RUN: mlir-ext-opt %s --transform-preload-library=transform-library-paths=%S/schedule.mlir \
// RUN:   --transform-interpreter=entry-point=plain | mlir-runner -O3 --entry-point-result=void | FileCheck %s
// CHECK: checksum 1151422003601740, {{[0-9]+}} microseconds

!A = tensor<189x155xf32>
!B = tensor<155x203xf32>
!C = tensor<189x203xf32>

func.func @matmul(%a: !A, %b: !B, %c: !C) -> !C {
  %r = linalg.matmul ins(%a, %b : !A, !B) outs(%c : !C) -> !C
  return %r : !C
}

// Small whole numbers, whose sums are exact in any order.
func.func private @element(%row: index, %column: index) -> f32 {
  %index = affine.apply affine_map<(i, j) -> ((i * 3 + j * 5) mod 7)>(%row, %column)
  %integer = arith.index_cast %index : index to i32
  %r = arith.sitofp %integer : i32 to f32
  return %r : f32
}

func.func private @clock() -> i64
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global private constant @format("checksum %ld, %ld microseconds\0A\00")

func.func @main() {
  %a = tensor.generate {
  ^bb0(%i: index, %j: index):
    %x = func.call @element(%i, %j) : (index, index) -> f32
    tensor.yield %x : f32
  } : !A
  %b = tensor.generate {
  ^bb0(%i: index, %j: index):
    %x = func.call @element(%j, %i) : (index, index) -> f32
    tensor.yield %x : f32
  } : !B
  %zero = arith.constant 0.0 : f32
  %zeros = tensor.splat %zero : !C

  %start = func.call @clock() : () -> i64
  %first = arith.constant 0 : index
  %step = arith.constant 1 : index
  %repeats = arith.constant 100 : index
  %c = scf.for %repeat = %first to %repeats step %step iter_args(%sum = %zeros) -> !C {
    %next = func.call @matmul(%a, %b, %sum) : (!A, !B, !C) -> !C
    scf.yield %next : !C
  }
  %end = func.call @clock() : () -> i64

  %seed = arith.constant 0 : i64
  %factor = arith.constant 31 : i64
  %checksum = affine.for %at = 0 to 38367 iter_args(%hash = %seed) -> i64 {
    %i, %j = affine.delinearize_index %at into (189, 203) : index, index
    %x = tensor.extract %c[%i, %j] : !C
    %whole = arith.fptosi %x : f32 to i64
    %scaled = arith.muli %hash, %factor : i64
    %next = arith.addi %scaled, %whole : i64
    affine.yield %next : i64
  }
  %time = arith.subi %end, %start : i64
  %format = llvm.mlir.addressof @format : !llvm.ptr
  llvm.call @printf(%format, %checksum, %time) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64, i64) -> i32
  return
}
