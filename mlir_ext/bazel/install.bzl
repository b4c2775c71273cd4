"""A program that copies libraries, their headers and tools into a prefix."""

load("@rules_cc//cc:defs.bzl", "CcInfo")
load("//mlir_ext/bazel:objects.bzl", "own_headers", "own_objects")
load("//mlir_ext/bazel:shell.bzl", "quote")

visibility("//...")

# These tell one build of LLVM from another.
_BUILD_HEADERS = ("llvm/Config/abi-breaking.h", "llvm/Config/llvm-config.h")

def _declare_array(name, words):
    return "%s=(%s)\n" % (name, " ".join([quote(word) for word in words]))

def _installer_impl(ctx):
    contexts = [library[CcInfo].compilation_context for library in ctx.attr.libraries]
    all_headers = depset(transitive = [context.headers for context in contexts]).to_list()
    objects = own_objects(ctx, ctx.attr.libraries + [ctx.attr.take_over])
    take_over = [file for name in ["StaticTakeOver", "TakeOver"] for file in objects if file.owner == ctx.attr.take_over.label.same_package_label(name)]
    groups = {
        "build_headers": [file for file in all_headers if file.path.endswith(_BUILD_HEADERS)],
        "cmake_config": ctx.files._cmake_config,
        "module": [ctx.file._module],
        "license": [ctx.file._license],
        "mlir_header": [file for file in all_headers if file.path.endswith("mlir/Config/mlir-config.h")],
        "objects": [file for file in objects if file not in take_over],
        "programs": [program[DefaultInfo].files_to_run.executable for program in ctx.attr.programs],
        "public_headers": [file for context in contexts for file in context.direct_public_headers],
        "shared_libraries": ctx.files.shared_libraries,
        "take_over": take_over,
    }
    launcher = ctx.actions.declare_file(ctx.label.name + ".run")
    ctx.actions.write(
        launcher,
        "#!/usr/bin/env bash\n" +
        "".join([_declare_array(name, [file.short_path for file in files]) for name, files in groups.items()]) +
        _declare_array("take_over_linkopts", ctx.attr.take_over_linkopts) +
        "source %s\n" % quote(ctx.file._script.short_path),
        is_executable = True,
    )
    files = [ctx.file._script] + own_headers(ctx, ctx.attr.libraries) + [file for group in groups.values() for file in group]
    return [DefaultInfo(executable = launcher, runfiles = ctx.runfiles(files))]

installer = rule(
    implementation = _installer_impl,
    attrs = {
        "libraries": attr.label_list(providers = [CcInfo]),
        "programs": attr.label_list(),
        "shared_libraries": attr.label_list(),
        "take_over": attr.label(providers = [CcInfo], mandatory = True),
        "take_over_linkopts": attr.string_list(),
        "_cmake_config": attr.label_list(default = [":MlirExtConfig.cmake", ":MlirExtConfigVersion.cmake"], allow_files = True),
        "_module": attr.label(default = "//:MODULE.bazel", allow_single_file = True),
        "_license": attr.label(default = "//:LICENSE", allow_single_file = True),
        "_script": attr.label(default = ":install.sh", allow_single_file = True),
    },
    executable = True,
)
