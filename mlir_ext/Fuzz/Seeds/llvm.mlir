// Ops of the llvm dialect that fold.

func.func @shift_and_or_of_constants() -> (i32, i32) {
  %a = llvm.mlir.constant(5 : i32) : i32
  %b = llvm.mlir.constant(3 : i32) : i32
  %shifted = llvm.shl %a, %b : i32
  %either = llvm.or %a, %b : i32
  return %shifted, %either : i32, i32
}

func.func @zext_of_constant() -> i64 {
  %a = llvm.mlir.constant(-3 : i8) : i8
  %wide = llvm.zext %a : i8 to i64
  return %wide : i64
}

func.func @constant_goes_last(%x: i32) -> (i32, i32) {
  %c = llvm.mlir.constant(11 : i32) : i32
  %add = llvm.add %c, %x : i32
  %mul = llvm.mul %c, %x : i32
  return %add, %mul : i32, i32
}

func.func @compare_with_itself(%x: i64, %v: vector<4xi32>) -> (i1, vector<4xi1>) {
  %eq = llvm.icmp "eq" %x, %x : i64
  %ne = llvm.icmp "ne" %v, %v : vector<4xi32>
  return %eq, %ne : i1, vector<4xi1>
}

func.func @compare_alloca_with_null() -> (i1, i1) {
  %n = llvm.mlir.constant(2 : i64) : i64
  %p = llvm.alloca %n x f32 : (i64) -> !llvm.ptr
  %null = llvm.mlir.zero : !llvm.ptr
  %eq = llvm.icmp "eq" %p, %null : !llvm.ptr
  %ne = llvm.icmp "ne" %null, %p : !llvm.ptr
  return %eq, %ne : i1, i1
}

func.func @bitcast_chains(%x: i64) -> (i64, i64, vector<2xi32>) {
  %same = llvm.bitcast %x : i64 to i64
  %float = llvm.bitcast %x : i64 to f64
  %back = llvm.bitcast %float : f64 to i64
  %on = llvm.bitcast %float : f64 to vector<2xi32>
  return %same, %back, %on : i64, i64, vector<2xi32>
}

func.func @address_space_chains(%p: !llvm.ptr<1>) -> (!llvm.ptr<1>, !llvm.ptr<1>, !llvm.ptr<4>) {
  %same = llvm.addrspacecast %p : !llvm.ptr<1> to !llvm.ptr<1>
  %flat = llvm.addrspacecast %p : !llvm.ptr<1> to !llvm.ptr
  %back = llvm.addrspacecast %flat : !llvm.ptr to !llvm.ptr<1>
  %on = llvm.addrspacecast %flat : !llvm.ptr to !llvm.ptr<4>
  return %same, %back, %on : !llvm.ptr<1>, !llvm.ptr<1>, !llvm.ptr<4>
}

func.func @gep_of_constants(%p: !llvm.ptr, %i: i64) -> (!llvm.ptr, !llvm.ptr) {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %two = llvm.mlir.constant(2 : i32) : i32
  %same = llvm.getelementptr %p[%zero] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %cell = llvm.getelementptr inbounds %p[%i, 1, %two] : (!llvm.ptr, i64, i32) -> !llvm.ptr, !llvm.struct<(i8, array<4 x f32>)>
  return %same, %cell : !llvm.ptr, !llvm.ptr
}

func.func @extract_of_insert(%s: !llvm.struct<(i32, array<2 x f32>)>, %x: i32, %y: f32) -> (i32, f32, !llvm.array<2 x f32>) {
  %a = llvm.insertvalue %x, %s[0] : !llvm.struct<(i32, array<2 x f32>)>
  %b = llvm.insertvalue %y, %a[1, 1] : !llvm.struct<(i32, array<2 x f32>)>
  %hit = llvm.extractvalue %b[0] : !llvm.struct<(i32, array<2 x f32>)>
  %miss = llvm.extractvalue %b[1, 0] : !llvm.struct<(i32, array<2 x f32>)>
  %overlap = llvm.extractvalue %b[1] : !llvm.struct<(i32, array<2 x f32>)>
  return %hit, %miss, %overlap : i32, f32, !llvm.array<2 x f32>
}

func.func @extract_from_inserted_aggregate(%s: !llvm.struct<(i32, array<2 x f32>)>, %row: !llvm.array<2 x f32>, %y: f32) -> (f32, f32) {
  %a = llvm.insertvalue %y, %row[0] : !llvm.array<2 x f32>
  %b = llvm.insertvalue %a, %s[1] : !llvm.struct<(i32, array<2 x f32>)>
  %hit = llvm.extractvalue %b[1, 0] : !llvm.struct<(i32, array<2 x f32>)>
  %miss = llvm.extractvalue %b[1, 1] : !llvm.struct<(i32, array<2 x f32>)>
  return %hit, %miss : f32, f32
}

func.func @extract_of_extract(%s: !llvm.struct<(i32, array<2 x f32>)>) -> f32 {
  %row = llvm.extractvalue %s[1] : !llvm.struct<(i32, array<2 x f32>)>
  %r = llvm.extractvalue %row[1] : !llvm.array<2 x f32>
  return %r : f32
}

func.func @extract_of_constants() -> (i32, f32, f64) {
  %list = llvm.mlir.constant(dense<[4, 9]> : tensor<2xi32>) : !llvm.array<2 x i32>
  %splat = llvm.mlir.constant(dense<0.5> : tensor<3xf32>) : !llvm.array<3 x f32>
  %pair = llvm.mlir.constant([1.0 : f64, 2.0 : f64]) : !llvm.struct<(f64, f64)>
  %a = llvm.extractvalue %list[1] : !llvm.array<2 x i32>
  %b = llvm.extractvalue %splat[2] : !llvm.array<3 x f32>
  %c = llvm.extractvalue %pair[0] : !llvm.struct<(f64, f64)>
  return %a, %b, %c : i32, f32, f64
}

func.func @extract_of_zero_undef_and_poison() -> (f32, f32, f32) {
  %zero = llvm.mlir.zero : !llvm.struct<(i32, array<2 x f32>)>
  %of_zero = llvm.extractvalue %zero[1, 0] : !llvm.struct<(i32, array<2 x f32>)>
  %undef = llvm.mlir.undef : !llvm.struct<(i32, array<2 x f32>)>
  %of_undef = llvm.extractvalue %undef[1, 0] : !llvm.struct<(i32, array<2 x f32>)>
  %poison = llvm.mlir.poison : !llvm.struct<(i32, array<2 x f32>)>
  %of_poison = llvm.extractvalue %poison[1, 0] : !llvm.struct<(i32, array<2 x f32>)>
  return %of_zero, %of_undef, %of_poison : f32, f32, f32
}

func.func @shuffle_of_one_lane(%a: vector<1xf32>, %b: vector<1xf32>) -> vector<1xf32> {
  %r = llvm.shufflevector %a, %b [0] : vector<1xf32>
  return %r : vector<1xf32>
}

llvm.mlir.global internal @counter(0 : i32) : i32

func.func @address_of_global() -> i32 {
  %p = llvm.mlir.addressof @counter : !llvm.ptr
  %q = llvm.getelementptr %p[0] : (!llvm.ptr) -> !llvm.ptr, i32
  %r = llvm.load %q : !llvm.ptr -> i32
  return %r : i32
}

llvm.func @callee()

func.func @address_of_function() -> (!llvm.ptr, !llvm.ptr) {
  %p = llvm.mlir.addressof @callee : !llvm.ptr
  %local = llvm.dso_local_equivalent @callee : !llvm.ptr
  return %p, %local : !llvm.ptr, !llvm.ptr
}
