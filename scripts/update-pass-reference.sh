#!/usr/bin/env bash
# Rewrites docs/passes.md from the Passes.td files.
set -euo pipefail

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.."
./bazelw build //docs:pass_reference
install -m 644 bazel-bin/docs/passes.generated.md docs/passes.md
