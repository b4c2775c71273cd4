"""What Bazel 9's own test package loads."""

def sh_binary(name, srcs = [], **_unused):
    native.filegroup(name = name, srcs = srcs, visibility = ["//visibility:public"])
