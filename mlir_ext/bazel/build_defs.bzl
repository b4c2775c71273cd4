"""How this repository declares its own C++ targets."""

load("@llvm-project//:vars.bzl", "LLVM_VERSION_MAJOR")
load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")
load(":libraries.bzl", "PUBLIC_LIBRARIES", "TAKE_OVER")

visibility("//...")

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

# Every target has these, unless it must load without MLIR and says `base = []`.
_BASE = ["@llvm-project//" + name for name in ["llvm:Support", "mlir:IR", "mlir:Support"]]

def _get_visibility(name, hdrs):
    package = native.package_name()
    if not package.startswith("mlir_ext/"):
        return None
    if "//%s:%s" % (package, name) in PUBLIC_LIBRARIES + [TAKE_OVER]:
        return PUBLIC
    if any([header.startswith("internal/") for header in hdrs]):
        return ["//tests/%s:__pkg__" % package.removeprefix("mlir_ext/")]

    # tests/bazel/layers.awk holds the order of the packages.
    return ["//:__subpackages__"]

def _named_after(name, ending):
    return native.glob([name + ending], allow_empty = True)

# The library NAME consists of NAME.h and NAME.cpp, unless it lists other files.
def mlir_ext_library(name, srcs = None, hdrs = None, deps = [], base = _BASE, copts = [], **kwargs):
    hdrs = _named_after(name, ".h") if hdrs == None else hdrs
    cc_library(
        name = name,
        srcs = _named_after(name, ".cpp") if srcs == None else srcs,
        hdrs = hdrs,
        deps = base + deps,
        copts = _COPTS + copts,
        features = _FEATURES,
        visibility = _get_visibility(name, hdrs),
        **kwargs
    )

def mlir_ext_binary(name, deps = [], base = _BASE, copts = [], **kwargs):
    cc_binary(name = name, deps = base + deps, copts = _COPTS + copts, features = _FEATURES, **kwargs)

# Writes NAME.inc, with one initializer {"STEM", "TEXT"} for each MLIR file, so that a program needs no checkout.
def embedded_files(name, srcs):
    native.genrule(
        name = name,
        srcs = srcs,
        outs = [name + ".inc"],
        cmd = """
for file in $(SRCS); do
  printf '{"%s", R"input(' "$$(basename "$$file" .mlir)"
  cat "$$file"
  echo ')input"},'
done >$@
""",
    )

def mlir_ext_test(name, deps, size = "small", optimized = False, **kwargs):
    cc_test(
        name = name,
        size = size,
        srcs = [name + ".cpp"],
        # Most tests spend their time in the libraries, and compile twice as fast unoptimized.
        copts = _COPTS + ([] if optimized else ["-O0"]),
        features = _FEATURES,
        linkstatic = True,
        deps = _BASE + deps + [
            "@llvm-project//third-party/unittest:gtest",
            "@llvm-project//third-party/unittest:gtest_main",
        ],
        **kwargs
    )
