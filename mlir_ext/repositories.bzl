"""For a WORKSPACE that has no LLVM of its own."""

load("//third_party/llvm:installed.bzl", "installed_mlir_repository")

def installed_mlir(name = "llvm-project", prefix = ""):
    """Declares @llvm-project from an installed MLIR, unless the workspace already has one.

    Args:
      name: The repository to declare.
      prefix: The installation. --repo_env=MLIR_PREFIX=DIR overrides it; with neither, the
        system's MLIR is used.
    """
    if not native.existing_rule(name):
        installed_mlir_repository(name = name, prefix = prefix)
