// Each shortcut gives the text that upstream's own code gives.
// DEFINE: %{input} =
// DEFINE: %{pass} = --canonicalize
// DEFINE: %{compare} = mlir-opt %S/../../docs/examples/upstream/%{input}.mlir %{pass} -o %t && \
// DEFINE:   env LD_PRELOAD=%S/../../mlir_ext/tools/libMlirExtTakeOver.so mlir-opt %S/../../docs/examples/upstream/%{input}.mlir %{pass} | diff %t -

// REDEFINE: %{input} = plain-ops
// RUN: %{compare}
// REDEFINE: %{input} = short-dimensions
// RUN: %{compare}
// REDEFINE: %{input} = loads-of-globals
// RUN: %{compare}
// REDEFINE: %{input} = bounds-of-one-value
// RUN: %{compare}
// REDEFINE: %{input} = clamps-alike
// RUN: %{compare}
// REDEFINE: %{pass} = --scf-for-loop-canonicalization
// RUN: %{compare}
// REDEFINE: %{input} = many-allocations
// REDEFINE: %{pass} = --buffer-deallocation-simplification
// RUN: %{compare}

// Each kind of row has its own switch.
// DEFINE: %{profile} = LD_PRELOAD=%S/../../mlir_ext/tools/libMlirExtTakeOver.so MLIR_EXT_PROFILE=1 \
// DEFINE:   mlir-opt %S/../../docs/examples/upstream/plain-ops.mlir --canonicalize -o /dev/null 2>&1
// RUN: env MLIR_EXT_CORRECTIONS=0 %{profile} | not FileCheck %s
// RUN: env MLIR_EXT_ACCELERATORS=0 %{profile} | FileCheck %s
// CHECK: fold of scf.yield
