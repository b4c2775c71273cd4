"""C++ rules that take some of the real ones' attributes and compile nothing. Bazel 9 has none built in."""

CcInfo = provider("Has the fields of the real one that our rules read.", fields = ["compilation_context", "linking_context"])

def _impl(ctx):
    output = ctx.actions.declare_file(ctx.label.name + ".inert")
    ctx.actions.write(output, "#!/bin/sh\nexit 1\n", is_executable = True)
    return [
        DefaultInfo(executable = output),
        CcInfo(
            compilation_context = struct(direct_public_headers = [], headers = depset()),
            linking_context = struct(linker_inputs = depset()),
        ),
    ]

_COMPILED = (
    {name: attr.label_list(allow_files = True) for name in ["additional_linker_inputs", "data", "srcs"]} |
    {name: attr.string_list() for name in ["conlyopts", "copts", "cxxopts", "defines", "includes", "linkopts", "local_defines"]} |
    {"deps": attr.label_list(providers = [CcInfo]), "linkstatic": attr.bool()}
)

_PROGRAM = _COMPILED | {"env": attr.string_dict(), "linkshared": attr.bool(), "malloc": attr.label()}

cc_binary = rule(_impl, attrs = _PROGRAM, executable = True)
cc_import = rule(_impl, attrs = {"shared_library": attr.label(allow_single_file = True)})
cc_library = rule(_impl, attrs = _COMPILED | {
    "additional_compiler_inputs": attr.label_list(allow_files = True),
    "alwayslink": attr.bool(),
    "hdrs": attr.label_list(allow_files = True),
    "implementation_deps": attr.label_list(providers = [CcInfo]),
    "include_prefix": attr.string(),
    "strip_include_prefix": attr.string(),
    "textual_hdrs": attr.label_list(allow_files = True),
})
cc_test = rule(_impl, attrs = _PROGRAM, test = True)
