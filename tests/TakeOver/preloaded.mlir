// DEFINE: %{preload} = env LD_PRELOAD=%S/../../mlir_ext/tools/libMlirExtTakeOver.so

// The calls arrive, and stock --canonicalize no longer cancels a cast that truncates.
// RUN: %{preload} MLIR_EXT_STATUS=1 mlir-opt %s --canonicalize 2>&1 | FileCheck %s --check-prefixes=RIGHT,ARRIVED
// RIGHT: return %1
// ARRIVED: mlir_ext: took over 1 calls

// RUN: %{preload} MLIR_EXT_CORRECTIONS=0 mlir-opt %s --canonicalize | FileCheck %s --check-prefix=WRONG
// RUN: %{preload} MLIR_EXT_STATUS=1 MLIR_EXT_TAKEOVER=0 mlir-opt %s --canonicalize 2>&1 | FileCheck %s --check-prefixes=WRONG,OFF
// WRONG: return %arg0
// OFF: not active in mlir-opt: MLIR_EXT_TAKEOVER turns it off

// RUN: env MLIR_EXT_CORRECTIONS=0 mlir-ext-bisect --command --preload=%S/../../mlir_ext/tools/libMlirExtTakeOver.so -- \
// RUN:   /bin/sh -c 'mlir-opt %s --canonicalize | FileCheck %s --check-prefix=RIGHT' | FileCheck %s --check-prefix=NAMED
// NAMED: first bad rewrite: pattern {{.*}}IndexCastOfIndexCast

// It can join a program that has our extensions, or the take-over, already.
// RUN: %{preload} MLIR_EXT_STATUS=1 mlir-ext-opt %s --canonicalize --ext-canonicalize 2>&1 | FileCheck %s --check-prefixes=RIGHT,ARRIVED
// RUN: %{preload} MLIR_EXT_STATUS=1 shared-compiler %s --canonicalize 2>&1 | FileCheck %s --check-prefix=ARRIVED

// A program without MLIR does not notice it.
// RUN: %{preload} /bin/sh -c 'while read -r line; do echo "$line"; done < /proc/self/maps' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MAPS --implicit-check-not='{{libMLIR|libLLVM|libstdc|mlir_ext:}}'
// MAPS: libMlirExtTakeOver.so

// A module that is loaded as under Python works, whether or not the take-over can serve its MLIR.
// RUN: %{preload} load-locally %S/libModule.so 2>&1 | FileCheck %s --check-prefix=MODULE
// MODULE: marked index.cmp

// A script that leaves the work to other programs is not said to have gone without.
// RUN: %{preload} MLIR_EXT_STATUS=1 /bin/sh -c 'mlir-opt %s --canonicalize; true' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ARRIVED --implicit-check-not='not active'

func.func @f(%a: index) -> index {
  %narrow = arith.index_cast %a : index to i8
  %wide = arith.index_cast %narrow : i8 to index
  return %wide : index
}
