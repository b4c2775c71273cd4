# shellcheck shell=bash
# For scripts that run Bazel in throwaway workspaces under $scratch.

# shellcheck source=scripts/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

bazelw=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../bazelw")
scratch=$(mktemp -d)

remove_scratch() {
  chmod -R u+w "$scratch"
  rm -rf "$scratch"
}
trap remove_scratch EXIT

# Runs Bazel with a fresh output base for the current directory.
bazel_here() {
  "$bazelw" --output_base="$PWD.out" --max_idle_secs=120 "$@"
}
