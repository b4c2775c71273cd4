// The first function gives (v[0], x), and upstream gives v. The second gives 4, and upstream gives 2.
// Symptom: a wrong result.
// Keeps: spirv.CompositeInsert
// Keeps: spirv.CompositeExtract %cst

func.func @spirv_extract_past_overlapping_insert(%v: vector<2xi32>, %x: i32) -> vector<2xi32> {
  %a = spirv.CompositeConstruct %v : (vector<2xi32>) -> !spirv.array<1 x vector<2xi32>>
  %b = spirv.CompositeInsert %x, %a[0 : i32, 1 : i32] : i32 into !spirv.array<1 x vector<2xi32>>
  %r = spirv.CompositeExtract %b[0 : i32] : !spirv.array<1 x vector<2xi32>>
  return %r : vector<2xi32>
}

func.func @spirv_extract_nested_dense_constant() -> i32 {
  %c = spirv.Constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32> : !spirv.array<2 x !spirv.array<2 x i32>>
  %r = spirv.CompositeExtract %c[1 : i32, 1 : i32] : !spirv.array<2 x !spirv.array<2 x i32>>
  return %r : i32
}
