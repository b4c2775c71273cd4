"""For a WORKSPACE that has no LLVM of its own."""

load("//third_party/llvm:installed.bzl", "installed_mlir_repository")

def installed_mlir(name = "llvm-project", prefix = ""):
    """Declares @llvm-project from an installed MLIR, unless the workspace already has one.

    Args:
      name: The repository to declare.
      prefix: The installation. --repo_env=MLIR_PREFIX=DIR overrides it; with neither, the
        system's MLIR is used.
    """
    if native.existing_rule(name):
        return

    # Bazel would silently ignore the llvm_configure that is still to come.
    if name == "llvm-project" and native.existing_rule("llvm-raw"):
        fail("this workspace has @llvm-raw, so it builds its own LLVM: remove installed_mlir(), or call llvm_configure before it")
    installed_mlir_repository(name = name, prefix = prefix)
