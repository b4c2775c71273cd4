"""A lit test as one sandboxed target."""

load(":shell.bzl", "quote")

visibility("//mlir_ext")

# lit resolves symlinks to find its configuration, so the suite lives in TEST_TMPDIR and
# points at the runfiles.
_LAUNCHER = """\
#!/bin/sh
printf '%s' {config} > "$TEST_TMPDIR/lit.cfg.py"
exec {lit} -v "$TEST_TMPDIR"/{file}
"""

_CONFIG = """\
import os
import lit.formats

config.name = {name}
config.suffixes = [{suffix}]
config.test_format = lit.formats.ShTest(execute_external=False)
config.test_source_root = os.path.abspath({directory})
config.test_exec_root = os.environ["TEST_TMPDIR"]
config.environment["PATH"] = os.pathsep.join(map(os.path.abspath, {tool_directories}))
config.environment["FILECHECK_OPTS"] = "--enable-var-scope"
"""

def _directory(file):
    return file.short_path.rpartition("/")[0] or "."

def _lit_test_impl(ctx):
    programs = [tool[DefaultInfo].files_to_run.executable for tool in ctx.attr.tools]
    config = _CONFIG.format(
        name = json.encode(ctx.label.package),
        suffix = json.encode("." + ctx.file.src.extension),
        directory = json.encode(_directory(ctx.file.src)),
        tool_directories = json.encode([_directory(program) for program in programs]),
    )
    launcher = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(
        launcher,
        _LAUNCHER.format(config = quote(config), lit = quote(ctx.executable._lit.short_path), file = quote(ctx.file.src.basename)),
        is_executable = True,
    )
    runfiles = ctx.runfiles([ctx.file.src, ctx.executable._lit] + programs + ctx.files.data)
    dependencies = ctx.attr.tools + ctx.attr.data + [ctx.attr._lit]
    return [DefaultInfo(
        executable = launcher,
        runfiles = runfiles.merge_all([target[DefaultInfo].default_runfiles for target in dependencies]),
    )]

lit_test = rule(
    implementation = _lit_test_impl,
    attrs = {
        "data": attr.label_list(allow_files = True),
        "src": attr.label(allow_single_file = True, mandatory = True),
        "tools": attr.label_list(cfg = "target"),
        "_lit": attr.label(default = "@llvm-project//llvm:lit", executable = True, cfg = "target"),
    },
    test = True,
)
