// Inputs for the folders of `ptr`.

!ptr = !ptr.ptr<#ptr.generic_space>
!buffer = memref<4xf32, #ptr.generic_space>

func.func @add_zero(%p: !ptr) -> !ptr {
  %narrow = arith.constant 0 : i16
  %wide = arith.constant 0 : index
  %a = ptr.ptr_add %p, %narrow : !ptr, i16
  %b = ptr.ptr_add nuw %a, %wide : !ptr, index
  return %b : !ptr
}

func.func @add_zeros_to_vector(%p: vector<3x!ptr>) -> vector<3x!ptr> {
  %zeros = arith.constant dense<0> : vector<3xi32>
  %zero = arith.constant 0 : i32
  %a = ptr.ptr_add %p, %zeros : vector<3x!ptr>, vector<3xi32>
  %b = ptr.ptr_add %a, %zero : vector<3x!ptr>, i32
  return %b : vector<3x!ptr>
}

func.func @add_zero_to_null() -> !ptr {
  %null = ptr.constant #ptr.null : !ptr
  %zero = arith.constant 0 : i64
  %a = ptr.ptr_add inbounds %null, %zero : !ptr, i64
  return %a : !ptr
}

func.func @buffer_to_pointer_and_back(%m: !buffer) -> !buffer {
  %p = ptr.to_ptr %m : !buffer -> !ptr
  %layout = ptr.get_metadata %m : !buffer
  %r = ptr.from_ptr %p metadata %layout : !ptr -> !buffer
  return %r : !buffer
}

func.func @pointer_to_buffer_and_back(%p: !ptr) -> !ptr {
  %m = ptr.from_ptr %p : !ptr -> !buffer
  %q = ptr.to_ptr %m : !buffer -> !ptr
  %n = ptr.from_ptr %q : !ptr -> memref<i8, #ptr.generic_space>
  %r = ptr.to_ptr %n : memref<i8, #ptr.generic_space> -> !ptr
  return %r : !ptr
}
