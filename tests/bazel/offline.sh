# shellcheck shell=bash
# Stands in for the modules that a user's Bazel downloads, so that the tests need no network.

# write_offline_modules DIRECTORY INSTALL_BASE RULES_CC MODULE... prints the lines for a .bazelrc.
# Each MODULE is one that Bazel itself depends on, and is left empty.
write_offline_modules() {
  local directory=$1 install_base=$2 rules_cc=$3 name
  shift 3
  mkdir -p "$directory/registry"
  printf 'common "%s"\n' --lockfile_mode=off "--registry=file://$directory/registry" "--override_module=rules_cc=$rules_cc"
  for name in platforms "$@"; do
    mkdir -p "$directory/$name"
    echo "module(name = \"$name\")" >"$directory/$name/MODULE.bazel"
    echo "common \"--override_module=$name=$directory/$name\""
  done
  cp -r "$install_base/platforms/." "$directory/platforms"
  echo 'use_repo(use_extension("//host:extension.bzl", "host_platform"), "host_platform")' >>"$directory/platforms/MODULE.bazel"
}
