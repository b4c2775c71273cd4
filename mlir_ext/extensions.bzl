"""The module extension that gives mlir_ext its @llvm-project."""

load("//third_party/llvm:installed.bzl", "installed_mlir_repository")

def _mlir_impl(_ctx):
    installed_mlir_repository(name = "llvm-project")

mlir = module_extension(
    implementation = _mlir_impl,
    doc = "Declares @llvm-project from an installed MLIR. A root module with its own uses override_repo.",
)
