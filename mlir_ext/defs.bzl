"""Bazel rules for users of mlir_ext."""

load("//mlir_ext/bazel:check.bzl", "check_test")
load("//mlir_ext/bazel:lit.bzl", "lit_test")

_CHECK = Label("//mlir_ext/tools:mlir-ext-check")
_OPT = Label("//mlir_ext/tools:mlir-ext-opt")
_LIT_TOOLS = [Label("@llvm-project//llvm:" + tool) for tool in ["FileCheck", "count", "not", "split-file"]]

def mlir_lit_tests(name, srcs, tools = [_OPT], data = [], size = "small", **kwargs):
    """Declares the test FILE.test for each file, and a suite of them.

    Args:
      name: The suite.
      srcs: Files with RUN lines.
      tools: Programs that RUN lines call by name, beside FileCheck, count, not and split-file.
        Nothing else is on PATH.
      data: Other files that the tests read.
      size: As for any test.
      **kwargs: Common test attributes.
    """
    for src in srcs:
        lit_test(name = src + ".test", src = src, tools = tools + _LIT_TOOLS, data = data, size = size, **kwargs)
    native.test_suite(name = name, tests = [src + ".test" for src in srcs])

def mlir_check_tests(name, srcs, pipeline, tool = _CHECK, flags = [], size = "small", **kwargs):
    """Declares the test NAME/FILE for each file, and a suite of them.

    A test fails if the pipeline changes what a function does, or if a function cannot be checked.

    Args:
      name: The suite.
      srcs: Files of IR.
      pipeline: As for --pass-pipeline.
      tool: A program with mlir-ext-check's command line.
      flags: More flags for the tool, such as --split-input-file or --allow-unchecked.
      size: As for any test.
      **kwargs: Common test attributes.
    """
    tests = {"%s/%s" % (name, str(src).replace(":", "/").lstrip("@/")): src for src in srcs}
    for test, src in tests.items():
        check_test(name = test, src = src, pipeline = pipeline, tool = tool, flags = flags, size = size, **kwargs)
    native.test_suite(name = name, tests = [":" + test for test in tests])

def _mlir_opt_impl(ctx):
    outputs = []
    for src in ctx.files.srcs:
        path = src.short_path.removeprefix("../").removeprefix(ctx.label.workspace_name + "/")
        output = ctx.actions.declare_file("%s/%s" % (ctx.label.name, path.removeprefix(ctx.label.package + "/")))
        ctx.actions.run(
            executable = ctx.executable.tool,
            arguments = [src.path, "--pass-pipeline=" + ctx.attr.pipeline, "-o", output.path] + ctx.attr.flags,
            inputs = [src],
            outputs = [output],
            mnemonic = "MlirOpt",
            progress_message = "Running passes on %{input}",
        )
        outputs.append(output)
    return [DefaultInfo(files = depset(outputs), runfiles = ctx.runfiles(outputs))]

mlir_opt = rule(
    implementation = _mlir_opt_impl,
    doc = "Runs a pass pipeline over each file as its own action. FILE comes out as NAME/FILE.",
    attrs = {
        "flags": attr.string_list(doc = "More flags for the tool, such as --emit-bytecode."),
        "pipeline": attr.string(mandatory = True, doc = "As for --pass-pipeline."),
        "srcs": attr.label_list(allow_files = [".mlir", ".mlirbc"], mandatory = True),
        # Built for the target, so that one build of the tool serves these actions and the tests.
        "tool": attr.label(default = _OPT, executable = True, cfg = "target", doc = "A program with mlir-opt's command line."),
    },
)
