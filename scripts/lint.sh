#!/usr/bin/env bash
# Runs every formatter and linter, after installing those that are missing.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh

hash clang-format-22 clang-tidy-22 2>/dev/null ||
  install_debian clang-format-22 clang-tidy-22 || die "Install clang-format-22 and clang-tidy-22."
[[ -d $tools_home/lint ]] || install_conda lint actionlint buildifier mypy ruff shellcheck ||
  die "Install micromamba, so that the linters can be fetched from conda-forge."
PATH=$PATH:$tools_home/lint/bin

on_files() {
  local -a patterns
  IFS=' ' read -ra patterns <<<"$1"
  shift
  git ls-files -z --cached --others --exclude-standard -- "${patterns[@]}" | xargs -0 "$@"
}

on_files '*.h *.c *.cpp' clang-format-22 --dry-run -Werror
on_files '*.bazel *.bzl *.BUILD *WORKSPACE' buildifier -mode=check -lint=warn
on_files '*.sh bazelw .ci/run' shellcheck --external-sources
on_files '*.py' ruff check --no-cache --line-length=120
on_files '*.py' ruff format --no-cache --line-length=120 --check
on_files 'scripts/*.py' mypy --strict --cache-dir=/dev/null
actionlint
scripts/check_doc_snippets.py

# Bazel's layering check finds this too, but only under clang.
for package in mlir_ext/*/; do
  ! git grep --untracked -n "include \"${package}internal/" -- . ":!*.md" ":!$package" ":!tests/${package#*/}" ||
    die "Only $package and its tests may include its internal headers."
done

# Two types of one name share their inline functions, which breaks an unoptimized build.
twice=$(git grep --untracked -hoP '^(class|struct) \K\w+(?= (final|:|\{))' -- 'mlir_ext/*.h' | sort | uniq -d)
[[ -z $twice ]] || die "These types are defined in two headers: $twice"

on_files '*.c *.cpp' scripts/tidy.py
