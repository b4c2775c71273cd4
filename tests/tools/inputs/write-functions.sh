#!/bin/bash
# write-functions.sh COUNT prints so many functions that each have a sum to fold.
for ((i = 0; i < $1; ++i)); do
  echo "func.func @f$i(%x: i32) -> i32 { %z = arith.constant 0 : i32  %r = arith.addi %x, %z : i32  return %r : i32 }"
done
