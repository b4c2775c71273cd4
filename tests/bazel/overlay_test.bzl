"""Checks that the labels of @llvm-project that we use are the overlay's, with exactly its headers."""

load("@llvm-project//:vars.bzl", "LLVM_VERSION_MAJOR")
load("@rules_cc//cc:defs.bzl", "CcInfo")
load("//third_party/llvm:labels.bzl", "MLIR_LIBRARIES", "MLIR_TD_LIBRARIES")
load(":overlay_labels.bzl", "OVERLAY_LABELS", "OVERLAY_LABELS_SINCE_22")

# Between them, they reach every library of ours.
PROGRAMS = ["//mlir_ext/tools:" + name for name in [
    "libMlirExtPlugin.so",
    "libMlirExtTakeOver.so",
    "mlir-ext-bisect",
    "mlir-ext-check",
    "mlir-ext-hunt",
    "mlir-ext-opt",
    "mlir-ext-rows",
]] + ["//mlir_ext/CAPI:" + name for name in ["CanonicalizationPatterns", "GreedyDriver", "Registration"]]

# Only some releases give this header to IR as well.
_LEFT_OUT = [("//mlir:IR", "mlir/Interfaces/CallInterfaces.h")]

_UsesInfo = provider("The labels of LLVM that our libraries name.", fields = ["labels"])

def _name(label):
    return "//%s:%s" % (label.package, label.name)

def _uses_impl(target, ctx):
    if target.label.workspace_name:
        is_llvm = target.label.package in ["llvm", "mlir"]
        return [_UsesInfo(labels = depset([_name(target.label)] if is_llvm else []))]
    deps = getattr(ctx.rule.attr, "deps", [])
    return [_UsesInfo(labels = depset(transitive = [dep[_UsesInfo].labels for dep in deps if _UsesInfo in dep]))]

_uses = aspect(implementation = _uses_impl, attr_aspects = ["deps"])

def _matches_name(name, pattern):
    prefix, star, suffix = pattern.partition("*")
    return name.startswith(prefix) and name.endswith(suffix) if star else name == pattern

def _matches(path, pattern):
    if not path.startswith(pattern.partition("*")[0]):
        return False
    _, anywhere, name = pattern.partition("**/")
    if anywhere:
        return _matches_name(path.rpartition("/")[2], name)
    parts, wanted = path.split("/"), pattern.split("/")
    return len(parts) == len(wanted) and all([_matches_name(a, b) for a, b in zip(parts, wanted)])

def _includes(files):
    return {file.path.partition("/include/")[2]: None for file in files if file.extension == "h"}

def _compare_headers(library, installed):
    label = _name(library.label)
    patterns = OVERLAY_LABELS.get(label, [])
    ours = _includes(library[CcInfo].compilation_context.direct_public_headers)
    return [
        "the overlay's %s lacks %s" % (label, path)
        for path in ours
        if not any([_matches(path, pattern) for pattern in patterns])
    ] + [
        "our %s lacks %s" % (label, path)
        for pattern in (patterns if library.label.package == "mlir" else [])
        for path in installed
        if _matches(path, pattern) and path not in ours and (label, path) not in _LEFT_OUT
    ]

def _overlay_test_impl(ctx):
    used = depset(ctx.attr.names, transitive = [program[_UsesInfo].labels for program in ctx.attr.programs])
    problems = ["overlay_labels.bzl has no " + label for label in used.to_list() if label not in OVERLAY_LABELS]
    headers = depset(transitive = [library[CcInfo].compilation_context.headers for library in ctx.attr.libraries])
    installed = [path for path in _includes(headers.to_list()) if path.startswith("mlir")]
    for library in ctx.attr.libraries:
        if _name(library.label) in OVERLAY_LABELS_SINCE_22 and int(LLVM_VERSION_MAJOR) < 22:
            problems.append("the overlay of 21 has no " + _name(library.label))

        # The list says nothing of the headers that a later release adds or moves.
        if int(LLVM_VERSION_MAJOR) <= 22:
            problems += _compare_headers(library, installed)
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(script, "#!/bin/sh\n%sexit %d\n" % ("".join(['echo "%s"\n' % line for line in problems]), 1 if problems else 0), is_executable = True)
    return [DefaultInfo(executable = script)]

_overlay_test = rule(
    implementation = _overlay_test_impl,
    attrs = {
        "libraries": attr.label_list(providers = [CcInfo]),
        "names": attr.string_list(),
        "programs": attr.label_list(aspects = [_uses]),
    },
    test = True,
)

def overlay_test(name):
    libraries = ["//llvm:Support", "//llvm:config"] + [
        "//mlir:" + library + form
        for library, entry in MLIR_LIBRARIES.items()
        if entry.since <= int(LLVM_VERSION_MAJOR)
        for form in (["", "Headers"] if library.startswith("CAPI") else [""])
    ]
    _overlay_test(
        name = name,
        size = "small",
        libraries = ["@llvm-project" + label for label in libraries],
        names = libraries + ["//mlir:" + library for library in MLIR_TD_LIBRARIES],
        programs = PROGRAMS,
    )
