"""Checks that @llvm-project offers no label or header that LLVM's overlay lacks."""

load("@llvm-project//:vars.bzl", "LLVM_VERSION_MAJOR")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//third_party/llvm:labels.bzl", "MLIR_LIBRARIES", "MLIR_TD_LIBRARIES")
load(":overlay_labels.bzl", "OVERLAY_LABELS", "OVERLAY_LABELS_SINCE_22")

def _matches_name(name, pattern):
    prefix, star, suffix = pattern.partition("*")
    return name.startswith(prefix) and name.endswith(suffix) if star else name == pattern

def _matches(path, pattern):
    directory, anywhere, name = pattern.partition("**/")
    if anywhere:
        return path.startswith(directory) and _matches_name(path.rpartition("/")[2], name)
    parts, wanted = path.split("/"), pattern.split("/")
    return len(parts) == len(wanted) and all([_matches_name(a, b) for a, b in zip(parts, wanted)])

def _overlay_test_impl(ctx):
    problems = ["the overlay has no " + label for label in ctx.attr.names if label not in OVERLAY_LABELS]
    for library in ctx.attr.libraries:
        label = "//%s:%s" % (library.label.package, library.label.name)
        if label in OVERLAY_LABELS_SINCE_22 and int(LLVM_VERSION_MAJOR) < 22:
            problems.append("the overlay of 21 has no " + label)
        for header in library[CcInfo].compilation_context.direct_public_headers:
            path = header.path.partition("/include/")[2]
            if path.endswith(".h") and not any([_matches(path, pattern) for pattern in OVERLAY_LABELS.get(label, [])]):
                problems.append("the overlay's %s lacks %s" % (label, path))
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(script, "#!/bin/sh\n%sexit %d\n" % ("".join(['echo "%s"\n' % line for line in problems]), 1 if problems else 0), is_executable = True)
    return [DefaultInfo(executable = script)]

_overlay_test = rule(
    implementation = _overlay_test_impl,
    attrs = {
        "libraries": attr.label_list(providers = [CcInfo]),
        "names": attr.string_list(),
    },
    test = True,
)

def overlay_test(name):
    libraries = ["//llvm:Support", "//llvm:config"] + [
        "//mlir:" + library
        for library, entry in MLIR_LIBRARIES.items()
        if entry.since <= int(LLVM_VERSION_MAJOR)
    ]
    _overlay_test(
        name = name,
        size = "small",
        libraries = ["@llvm-project" + label for label in libraries],
        names = libraries + ["//mlir:" + library for library in MLIR_TD_LIBRARIES],
    )
