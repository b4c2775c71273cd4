#!/usr/bin/env bash
# Installs this checkout, moves the tree, and builds a CMake project against it.
# The argument is the prefix of another MLIR, which the package has to refuse.
set -euo pipefail

root=$(git -C "$(dirname "${BASH_SOURCE[0]}")" rev-parse --show-toplevel)
other_mlir=${1:?usage: run.sh PREFIX_OF_ANOTHER_MLIR}
# shellcheck source=scripts/scratch.sh
source "$root/scripts/scratch.sh"
hash cmake make 2>/dev/null || install_debian cmake make || die "CMake is missing."

cd "$root"
./bazelw run //mlir_ext/tools:install -- "$scratch/first"
prefix="$scratch/moved tree"
mv "$scratch/first" "$prefix"
! grep -rlI -e "$root" -e "$scratch" "$prefix" || die "these files name the checkout or the old prefix"

cp -r tests/consumers/cmake "$scratch/project"
cp tests/CAPI/api.c docs/examples/tiles.mlir "$scratch/project"
cd "$scratch/project"
find "$prefix/include" -name '*.h' -printf '#include "%P"\n' >headers.cpp
mlir=$(sed -n 's/.*_LLVM_PREFIX \[==\[\(.*\)\]==\].*/\1/p' "$prefix/lib/cmake/MlirExt/MlirExtBuild.cmake")
PATH=$prefix/bin:$mlir/bin:$mlir/libexec/llvm:$PATH

expect_simplified() { mlir-opt --mlir-print-local-scope | FileCheck tiles.mlir; }

for is_static in OFF ON; do
  cmake -B build "-DCMAKE_PREFIX_PATH=$prefix" -DMlirExt_USE_STATIC_MLIR=$is_static --log-level=WARNING
  cmake --build build --parallel "$(nproc)"
  build/simplify tiles.mlir | expect_simplified
  build/api | FileCheck api.c
  MLIR_EXT_STATUS=1 build/taken-over tiles.mlir 2>&1 | grep 'took over 1 calls'
  MLIR_EXT_STATUS=1 build/simplify tiles.mlir 2>&1 | not grep 'took over'
done
readelf --dynamic build/simplify | not grep libMLIR
build/shared-api | FileCheck api.c
readelf --dynamic build/shared-api | grep -F '[libMlirExtC.so]'
for library in "$prefix"/lib/*.so; do
  readelf --dynamic "$library" | grep -F "soname: [${library##*/}]"
done
readelf --dynamic "$prefix"/bin/* "$prefix"/lib/*.so | not grep -e _solib -e ORIGIN

# find_with ARGUMENTS looks for the package once more.
find_with() {
  echo "find_package(MlirExt $1 CONFIG REQUIRED)" >find-again.cmake
  cmake -B build -DCMAKE_PROJECT_INCLUDE=find-again.cmake -UMlirExt_DIR >log 2>&1
}
for arguments in '0.1.0 EXACT' '0.0...<2' 'COMPONENTS TakeOver Plugin Preload mlir-ext-opt OPTIONAL_COMPONENTS Other'; do
  find_with "$arguments" || die "the package was refused with $arguments: $(<log)"
done
for arguments in 0.0.9 0.2 '0.0...<0.1' 'COMPONENTS C NoSuchThing'; do
  ! find_with "$arguments" || die "the package was accepted with $arguments"
done
grep "no component 'NoSuchThing'" log

mlir-ext-opt tiles.mlir --ext-simplify-loops | expect_simplified
mlir-ext-check tiles.mlir --pipeline='builtin.module(ext-simplify-loops)'
mlir-opt tiles.mlir "--load-pass-plugin=$prefix/lib/libMlirExtPlugin.so" \
  --pass-pipeline='builtin.module(ext-simplify-loops)' | expect_simplified
# LD_PRELOAD takes a space for the end of a path.
LD_LIBRARY_PATH=$prefix/lib LD_PRELOAD=libMlirExtTakeOver.so MLIR_EXT_STATUS=1 \
  mlir-opt tiles.mlir --canonicalize 2>&1 | grep 'took over 1 calls'
python3 bindings.py "$prefix/lib/libMlirExtC.so" <tiles.mlir | expect_simplified

# expect_refusal COMMAND...
expect_refusal() {
  not "$@" >log 2>&1
  grep 'was built for MLIR' log || die "another MLIR was not refused: $(<log)"
}
printf '%s\n' 'enable_language(C)' 'find_package(LLVM CONFIG REQUIRED)' >find-llvm.cmake
search="-DCMAKE_PREFIX_PATH=$prefix;$other_mlir"
expect_refusal cmake -B other-mlir "$search" "-DMLIR_DIR=$other_mlir/lib/cmake/mlir"
expect_refusal cmake -B other-llvm "$search" "-DLLVM_DIR=$other_mlir/lib/cmake/llvm" -DCMAKE_PROJECT_INCLUDE=find-llvm.cmake
expect_refusal "$other_mlir/bin/mlir-opt" tiles.mlir "--load-pass-plugin=$prefix/lib/libMlirExtPlugin.so"
say "the moved installation works from CMake, C and Python"
