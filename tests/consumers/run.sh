#!/usr/bin/env bash
# Tests HEAD from outside the checkout: the example, and both consumers from a git URL and from an archive.
# Arguments are passed to each build.
set -euo pipefail

root=$(git -C "$(dirname "${BASH_SOURCE[0]}")" rev-parse --show-toplevel)
# shellcheck source=scripts/scratch.sh
source "$root/scripts/scratch.sh"
# shellcheck source=tests/bazel/offline.sh
source "$root/tests/bazel/offline.sh"
stand_ins=$root/third_party/stand_ins
commit=$(git -C "$root" rev-parse HEAD)
git clone --quiet "$root" "$scratch/mlir_ext"
git -C "$root" archive --output="$scratch/mlir_ext.tar.gz" HEAD

# The example and the WORKSPACE consumer see our sources at the same path, so they compile them only once.
flags=("--disk_cache=$scratch/cache" "$@")

run() { bazel_here "$1" "${flags[@]}" "${@:2}"; }

# expect_error TEXT TARGET
expect_error() {
  if run build --nobuild "$2" 2>log || ! grep -qF -- "$1" log; then
    cat log
    die "building $2 in $PWD did not fail with: $1"
  fi
}

# enter KIND makes a copy of a consumer, with the sources of the example.
enter() {
  kind=$1
  mkdir "$scratch/$kind"
  cd "$scratch/$kind"
  cp -r "$root/tests/consumers/$kind/." "$root/tests/consumers/driver" "$root/examples/pixel/"{pixel,test} .
}

# edit SED_ARGUMENT... writes the consumer's root file anew. The server stays, which saves its start.
edit() {
  local file=WORKSPACE
  [[ $kind == workspace ]] || file=MODULE.bazel
  sed "$@" "$root/tests/consumers/$kind/$file" >$file
}

from_git=(-e "s|URL|file://$scratch/mlir_ext|" -e "s|COMMIT|$commit|")
from_archive=(-e /COMMIT/d -e "s|remote = \"URL\"|urls = [\"file://$scratch/mlir_ext.tar.gz\"]|"
  -e 's/git_override/archive_override/; s/git_repository/http_archive/; s/git\.bzl/http.bzl/')

# test_consumer TARGET SED_ARGUMENT... analyses everything, and tests TARGET.
test_consumer() {
  edit "${@:2}"
  run build --nobuild //...
  run test --test_output=errors "$1"
}

# An LLVM of a project's own, which fails as soon as a label of it is used.
for name in own other; do
  mkdir -p "$scratch/$name/"{llvm,mlir}
  touch "$scratch/$name/"{WORKSPACE,MODULE.bazel,BUILD}
  printf 'LLVM_VERSION_%s = "%s"\n' MAJOR 23 MINOR 0 >"$scratch/$name/vars.bzl"
  echo "fail(\"reached the $name LLVM\")" | tee "$scratch/$name/llvm/BUILD" >"$scratch/$name/mlir/BUILD"
done
driver=@mlir_ext//mlir_ext/Rewrite:GreedyDriver
declare_llvm() { echo "local_repository(name = \"${2:-llvm-project}\", path = \"$scratch/$1\")"; }

cd "$scratch/mlir_ext/examples/pixel"
run test //...
bazel_here shutdown

enter workspace
for name in bazel_skylib rules_cc rules_python; do
  echo "common \"--override_repository=$name=$stand_ins/$name\""
done >>.bazelrc
test_consumer //... "${from_git[@]}"
test_consumer //... "${from_archive[@]}"
expect_error "cannot serve it" @llvm-project//mlir:MLIRBindingsPythonCore
expect_error "cannot serve it" @llvm-project//clang:ast
printf '%s\n' 'load("@llvm-project//mlir:tblgen.bzl", "gentbl_sharded_ops")' 'gentbl_sharded_ops(name = "sharded")' >BUILD.bazel
expect_error "gentbl_sharded_ops is not available" //:sharded
rm BUILD.bazel
edit "${from_git[@]}" -e "1a $(declare_llvm own)"
expect_error "reached the own LLVM" $driver
edit "${from_git[@]}" -e "1a $(declare_llvm own llvm-raw)"
expect_error "remove installed_mlir()" $driver
install_base=$(edit "${from_git[@]}" && bazel_here info install_base)
bazel_here shutdown

# Bzlmod gives our sources another path, so this compiles them again, and only the driver's.
enter bzlmod
write_offline_modules "$scratch/modules" "$install_base" "$stand_ins/rules_cc" \
  apple_support buildozer protobuf rules_java rules_license rules_proto rules_python zlib >>.bazelrc
test_consumer //driver:DriverTest "${from_git[@]}"
test_consumer //driver:DriverTest "${from_archive[@]}"

use_rule='local_repository = use_repo_rule("@bazel_tools//tools/build_defs/repo:local.bzl", "local_repository")'
use_mlir='mlir = use_extension("@mlir_ext//mlir_ext:extensions.bzl", "mlir")'
own=("$use_rule" "$(declare_llvm own)")
other=("$use_rule" "$(declare_llvm other)")
override=("$use_mlir" 'override_repo(mlir, "llvm-project")')
name_own=("$use_mlir" 'mlir.own_llvm(repository = "@llvm-project")')

# with_library LINE... writes a module that depends on us, and on which the root depends.
with_library() {
  mkdir -p "$scratch/library"
  printf '%s\n' 'module(name = "library")' 'bazel_dep(name = "mlir_ext")' "$@" >"$scratch/library/MODULE.bazel"
}

# expect_with_root TEXT LINE... ends the root module with the lines, in place of its use of our extension.
expect_with_root() {
  edit "${from_git[@]}" -e '/^mlir = /d' -e '/^use_repo(/d'
  printf '%s\n' 'bazel_dep(name = "library")' "local_path_override(module_name = \"library\", path = \"$scratch/library\")" \
    "${@:2}" >>MODULE.bazel
  expect_error "$1" $driver
}

with_library
expect_with_root "reached the own LLVM" "${own[@]}" "${override[@]}"
expect_with_root "reached the own LLVM" "${own[@]}" "${name_own[@]}"
expect_with_root 'override_repo(mlir, "llvm-project")' "${own[@]}"
with_library "${own[@]}" "${override[@]}"
expect_with_root 'mlir.own_llvm(repository = "@llvm-project")'
with_library "${own[@]}" "${name_own[@]}"
expect_with_root "reached the own LLVM"
expect_with_root "the root module may want another" "$use_mlir" 'use_repo(mlir, "llvm-project")'
expect_with_root "own_llvm names both" "${other[@]}" "${name_own[@]}"
expect_with_root "reached the other LLVM" "${other[@]}" "${override[@]}"

# A bare bazel_dep, from a registry with the files of .bcr.
version=$(sed -n 's/^    version = "\(.*\)",$/\1/p' "$root/MODULE.bazel")
entry=$scratch/modules/registry/modules/mlir_ext/$version
archive=$scratch/mlir_ext-$version.tar.gz
mkdir -p "$entry"
cp "$root/MODULE.bazel" "$entry"
git -C "$root" archive --prefix="mlir_ext-$version/" --output="$archive" HEAD
integrity=sha256-$(printf '%b' "$(sha256sum <"$archive" | sed 's/ .*//; s/../\\x&/g')" | base64)
sed -e "s|https:.*}/|file://$scratch/|; s/{REPO}/mlir_ext/g; s/{VERSION}/$version/g" \
  -e "s|\"integrity\": \"|&$integrity|" "$root/.bcr/source.template.json" >"$entry/source.json"
echo "bazel_dep(name = \"mlir_ext\", version = \"$version\")" >MODULE.bazel
run build $driver

# With a whole LLVM behind own_llvm, every label that we use resolves.
edit "${from_git[@]}" -e '/^mlir = /d' -e '/^use_repo(/d'
printf '%s\n' 'installed = use_repo_rule("@mlir_ext//third_party/llvm:installed.bzl", "installed_mlir_repository")' \
  'installed(name = "llvm-project")' "${name_own[@]}" >>MODULE.bazel
run build --nobuild //... @mlir_ext//mlir_ext/...
bazel_here shutdown
say "the example and all consumers pass"
