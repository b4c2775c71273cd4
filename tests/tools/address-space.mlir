// Threads and their stacks fit in 1 GiB of address space, if those of stock mlir-opt do. No sanitizer's runtime does.
// RUN: %S/inputs/write-functions.sh 64 > %t.mlir
// RUN: /bin/bash -c "ulimit -v 1048576; ! mlir-opt %t.mlir --pass-pipeline='builtin.module(func.func(canonicalize))' \
// RUN:   || mlir-ext-opt %t.mlir --ext-canonicalize"
