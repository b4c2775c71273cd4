"""The module extension that gives mlir_ext its @llvm-project."""

load("//third_party/llvm:forward.bzl", "forwarding_repository")
load("//third_party/llvm:installed.bzl", "installed_mlir_repository")

_REMEDY = """
Add to the root module's MODULE.bazel:

    mlir = use_extension("@mlir_ext//mlir_ext:extensions.bzl", "mlir")
    override_repo(mlir, "llvm-project")

That gives mlir_ext the root module's own @llvm-project. For an installed MLIR, write use_repo in place of
override_repo. Bazel ignores override_repo in any module but the root, so a module that others depend on
and that has an LLVM of its own says:

    mlir.own_llvm(repository = "@llvm-project")
"""

def _refusal_impl(ctx):
    fail("mlir_ext cannot tell which LLVM to use: %s.%s" % (ctx.attr.reason, _REMEDY))

# A repository that fails, and not the extension, so that the root's override_repo still settles it.
_refusal = repository_rule(implementation = _refusal_impl, attrs = {"reason": attr.string()})

def _mlir_impl(ctx):
    users = [module for module in ctx.modules if module.is_root or module.name != "mlir_ext"]
    own = depset([tag.repository.repo_name for module in users for tag in module.tags.own_llvm]).to_list()
    others = [module.name or "the root module" for module in users if not module.tags.own_llvm]
    if not users:
        installed_mlir_repository(name = "llvm-project", remedy = "." + _REMEDY)
    elif not own and any([module.is_root for module in users]):
        installed_mlir_repository(name = "llvm-project")
    elif not own:
        _refusal(name = "llvm-project", reason = "%s may want its own, and the root module does not ask for the installed MLIR" % " and ".join(others))
    elif len(own) > 1:
        _refusal(name = "llvm-project", reason = "own_llvm names both " + " and ".join(own))
    elif others:
        _refusal(name = "llvm-project", reason = "own_llvm names %s, but %s may want another" % (own[0], " and ".join(others)))
    else:
        forwarding_repository(name = "llvm-project", repository = own[0])
    return ctx.extension_metadata(reproducible = True)

mlir = module_extension(
    implementation = _mlir_impl,
    doc = "Declares mlir_ext's @llvm-project: a module's own LLVM, or else the installed MLIR.",
    tag_classes = {
        "own_llvm": tag_class(
            doc = "Has mlir_ext use this module's LLVM, even where the module is a dependency of another.",
            attrs = {"repository": attr.label(mandatory = True, doc = "Such as \"@llvm-project\".")},
        ),
    },
)
