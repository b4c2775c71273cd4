"""How this repository declares its own C++ targets."""

load("@llvm-project//:vars.bzl", "LLVM_VERSION_MAJOR")
load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")

visibility("//...")

# For what several packages need. A library with a header under internal/ is never given this.
PROJECT = ["//:__subpackages__"]
PUBLIC = ["//visibility:public"]

# Every upstream dialect, extension and pass. From 22 on, the definitions have labels of their own.
ALL_OF_MLIR = [
    "@llvm-project//mlir:" + name
    for name in ["AllExtensions", "AllPassesAndDialects"] + (
        ["RegisterAllDialects", "RegisterAllExtensions", "RegisterAllPasses"] if int(LLVM_VERSION_MAJOR) >= 22 else []
    )
]

LATER_STANDARDS = [dialect + year for dialect in ["c++", "gnu++"] for year in ["20", "2a", "23", "2b", "26", "2c"]]

# On the targets, because a dependent does not read our .bazelrc. It would come after the
# dependent's own --cxxopt and win, so it is left out where that asks for a later standard.
_COPTS = select(
    {Label("//mlir_ext/bazel:" + standard): [] for standard in LATER_STANDARDS} |
    {"//conditions:default": ["-std=c++17"]},
)
_FEATURES = ["layering_check"]

def mlir_ext_library(name, copts = [], **kwargs):
    cc_library(name = name, copts = _COPTS + copts, features = _FEATURES, **kwargs)

def mlir_ext_binary(name, copts = [], **kwargs):
    cc_binary(name = name, copts = _COPTS + copts, features = _FEATURES, **kwargs)

def mlir_ext_test(name, deps, size = "small", optimized = False, **kwargs):
    cc_test(
        name = name,
        size = size,
        srcs = [name + ".cpp"],
        # Most tests spend their time in the libraries, and compile twice as fast unoptimized.
        copts = _COPTS + ([] if optimized else ["-O0"]),
        features = _FEATURES,
        linkstatic = True,
        deps = deps + [
            "@llvm-project//third-party/unittest:gtest",
            "@llvm-project//third-party/unittest:gtest_main",
        ],
        **kwargs
    )
