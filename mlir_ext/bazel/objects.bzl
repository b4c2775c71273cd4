"""The object files and headers of this repository's libraries, apart from MLIR's."""

load("@rules_cc//cc:defs.bzl", "CcInfo")

visibility("//...")

def _is_ours(ctx, label):
    return label.workspace_name == ctx.label.workspace_name

def own_objects(ctx, libraries):
    """Lists the objects of `libraries` and of what they need in this repository.

    Args:
      ctx: The context of a rule in this repository.
      libraries: C++ targets.

    Returns:
      A list of files.
    """
    inputs = depset(transitive = [library[CcInfo].linking_context.linker_inputs for library in libraries])
    return [
        file
        for input in inputs.to_list()
        if _is_ours(ctx, input.owner)
        for library in input.libraries
        for file in library.pic_objects or library.objects
    ]

def own_headers(ctx, libraries):
    """As own_objects, for the headers."""
    headers = depset(transitive = [library[CcInfo].compilation_context.headers for library in libraries])
    return [file for file in headers.to_list() if _is_ours(ctx, file.owner)]

def _objects_impl(ctx):
    return [DefaultInfo(files = depset(own_objects(ctx, ctx.attr.deps)))]

# For the srcs of a program that chooses its own MLIR.
objects = rule(implementation = _objects_impl, attrs = {"deps": attr.label_list(providers = [CcInfo])})
