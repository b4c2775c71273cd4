"""The lit tests of one package of this repository."""

load("@llvm-project//:vars.bzl", "LLVM_VERSION_MAJOR")
load("//mlir_ext:defs.bzl", "mlir_lit_tests")

def package_lit_tests(name, tools = [], data = [], include = ["*.mlir"], exclude = [], **kwargs):
    """Declares a test for each .mlir file. One named *-since-22.mlir needs MLIR 22.

    Args:
      name: The suite.
      tools: Programs beside mlir-ext-opt, mlir-ext-check, same-behavior and upstream's mlir-opt.
      data: Files that the tests read.
      include: Globs of the test files.
      exclude: Globs of files to leave out.
      **kwargs: Common test attributes.
    """
    mlir_lit_tests(
        name = name,
        srcs = native.glob(include, exclude = exclude + (["*-since-22.mlir"] if int(LLVM_VERSION_MAJOR) < 22 else [])),
        data = data,
        tools = tools + [
            "//mlir_ext/tools:mlir-ext-check",
            "//mlir_ext/tools:mlir-ext-opt",
            "//tests/support:SameBehavior",
            "@llvm-project//mlir:mlir-opt",
        ],
        **kwargs
    )
