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
