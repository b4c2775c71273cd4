workspace(name = "mlir_ext")

# Only a build of this repository reads this file; dependents bring their own rules and LLVM.
load("//third_party/llvm:source.bzl", "llvm_source")

llvm_source(name = "llvm_source")

load("@llvm_source//:rules.bzl", "declare_rule_sets")

declare_rule_sets()

load("@llvm_source//:llvm.bzl", "declare_llvm_project")

declare_llvm_project()

load("//third_party:mimalloc.bzl", "mimalloc")

mimalloc(name = "mimalloc")
