"""A run of mlir-ext-check over one file, as a test."""

load(":shell.bzl", "quote")

visibility("//mlir_ext")

def _check_test_impl(ctx):
    words = [ctx.executable.tool.short_path, "./" + ctx.file.src.short_path, "--pipeline=" + ctx.attr.pipeline] + ctx.attr.flags
    launcher = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(launcher, "#!/bin/sh\nexec ./%s\n" % " ".join([quote(word) for word in words]), is_executable = True)
    runfiles = ctx.runfiles([ctx.file.src, ctx.executable.tool] + ctx.files.data)
    return [DefaultInfo(executable = launcher, runfiles = runfiles.merge(ctx.attr.tool[DefaultInfo].default_runfiles))]

check_test = rule(
    implementation = _check_test_impl,
    attrs = {
        "data": attr.label_list(allow_files = True),
        "flags": attr.string_list(),
        "pipeline": attr.string(mandatory = True),
        "src": attr.label(allow_single_file = True, mandatory = True),
        "tool": attr.label(executable = True, cfg = "target", mandatory = True),
    },
    test = True,
)
