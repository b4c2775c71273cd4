# The registry's machines have no MLIR, and the overlay would take hours, so each task installs Debian's.
matrix:
  bazel: [7.x, 9.x]
tasks:
  verify_targets:
    name: Build the libraries after a bare bazel_dep
    platform: debian12
    bazel: ${{ bazel }}
    shell_commands: &install_mlir
      - sudo apt-get update
      - sudo apt-get install -y clang-22 libmlir-22-dev llvm-22-dev llvm-22-tools mlir-22-tools
    build_flags: [--repo_env=CC=clang-22]
    build_targets:
      - "@mlir_ext//mlir_ext/Rewrite:GreedyDriver"
      - "@mlir_ext//mlir_ext/tools:mlir-ext-opt"
bcr_test_module:
  module_path: examples/pixel
  matrix:
    bazel: [7.x, 9.x]
  tasks:
    run_test_module:
      name: Test the example compiler
      platform: debian12
      bazel: ${{ bazel }}
      shell_commands: *install_mlir
      test_flags: [--enable_bzlmod, --noenable_workspace, --repo_env=CC=clang-22]
      test_targets: [//...]
