"""Loads what only a WORKSPACE or a MODULE.bazel can call; tests/consumers does call it."""

load("//mlir_ext:extensions.bzl", "mlir")
load("//mlir_ext:repositories.bzl", "installed_mlir")

REPOSITORY_RULES = [mlir, installed_mlir]
