#!/usr/bin/env bash
# Tests both consumers, outside the checkout, against HEAD as a git URL and as an archive.
set -euo pipefail

root=$(git -C "$(dirname "${BASH_SOURCE[0]}")" rev-parse --show-toplevel)
# shellcheck source=scripts/scratch.sh
source "$root/scripts/scratch.sh"
stand_ins=$root/third_party/stand_ins
commit=$(git -C "$root" rev-parse HEAD)
git clone --quiet --bare "$root" "$scratch/mlir_ext.git"
git -C "$root" archive --output="$scratch/mlir_ext.tar.gz" HEAD

# What a user downloads, stood in for so that the test needs no network.
workspace_flags=()
for name in bazel_skylib rules_cc rules_python; do
  workspace_flags+=("--override_repository=$name=$stand_ins/$name")
done
mkdir -p "$scratch/modules/registry"
bzlmod_flags=(--lockfile_mode=off "--registry=file://$scratch/modules/registry" "--override_module=rules_cc=$stand_ins/rules_cc")
for name in apple_support buildozer platforms protobuf rules_java rules_license rules_proto rules_python zlib; do
  mkdir "$scratch/modules/$name"
  echo "module(name = \"$name\")" >"$scratch/modules/$name/MODULE.bazel"
  bzlmod_flags+=("--override_module=$name=$scratch/modules/$name")
done
cp -r "$(cd "$root" && ./bazelw info install_base)/platforms/." "$scratch/modules/platforms"
echo 'use_repo(use_extension("//host:extension.bzl", "host_platform"), "host_platform")' >>"$scratch/modules/platforms/MODULE.bazel"

# enter KIND SED_ARGUMENT... makes a copy of a consumer whose root file is edited.
enter() {
  local kind=$1 directory
  local -n flags=${kind}_flags
  shift
  directory=$(mktemp -d "$scratch/$kind.XXX")
  cp -r "$root/tests/consumers/$kind/." "$root/tests/consumers/toy" "$directory"
  cd "$directory"
  sed -i "$@" "$([[ $kind == bzlmod ]] && echo MODULE.bazel || echo WORKSPACE)"
  printf 'common "%s"\n' "${flags[@]}" "--disk_cache=$scratch/cache" >>.bazelrc
}

test_consumer() {
  enter "$@"
  bazel_here test --test_output=errors //...
  bazel_here shutdown
}

from_git=(-e "s|URL|file://$scratch/mlir_ext.git|" -e "s|COMMIT|$commit|")
from_archive=(-e /COMMIT/d -e "s|remote = \"URL\"|urls = [\"file://$scratch/mlir_ext.tar.gz\"]|"
  -e 's/git_override/archive_override/; s/git_repository/http_archive/; s/git\.bzl/http.bzl/')
for kind in workspace bzlmod; do
  test_consumer $kind "${from_git[@]}"
  test_consumer $kind "${from_archive[@]}"
done

# A consumer's own @llvm-project is the only one. This one fails as soon as it is loaded.
mkdir -p "$scratch/own/mlir"
touch "$scratch/own/"{WORKSPACE,MODULE.bazel,BUILD,mlir/BUILD}
echo 'fail("own LLVM")' | tee "$scratch/own/vars.bzl" >"$scratch/own/mlir/tblgen.bzl"
expect_own_llvm() {
  enter "$@" "${from_git[@]}"
  if bazel_here query @mlir_ext//mlir_ext/Rewrite:GreedyDriver 2>log || ! grep -q 'own LLVM' log; then
    cat log
    die "the $1 consumer's own LLVM was not used"
  fi
  bazel_here shutdown
}
own="local_repository(name = \"llvm-project\", path = \"$scratch/own\")"
expect_own_llvm workspace -e "1a $own"
expect_own_llvm bzlmod -e 's/^use_repo(/override_repo(/' \
  -e "\$i local_repository = use_repo_rule(\"@bazel_tools//tools/build_defs/repo:local.bzl\", \"local_repository\")\n$own"
say "all consumers pass"
