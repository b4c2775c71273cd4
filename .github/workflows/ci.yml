name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    # Debian 12 has MLIR 22. Bazel and the linters come from conda-forge.
    container: debian:12
    steps:
      - name: Install what the checkout and micromamba need
        run: apt-get update && apt-get install -y bzip2 ca-certificates curl g++ git python3
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Run every check
        run: |
          git config --global --add safe.directory '*'
          .ci/run
