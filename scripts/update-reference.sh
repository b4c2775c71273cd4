#!/usr/bin/env bash
# Rewrites docs/passes.md, and the tables in docs/upstream-rows.md.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."
./bazelw build //docs:write-reference //mlir_ext/Passes:PassList
passes=$(bazel-bin/docs/write-reference passes bazel-bin/mlir_ext/Passes/PassList.md)
upstream=$(bazel-bin/docs/write-reference upstream docs/upstream-rows.md)
echo "$passes" >docs/passes.md
echo "$upstream" >docs/upstream-rows.md
