"""The released libraries, and a check that each provides its headers."""

load("@rules_cc//cc:defs.bzl", "CcInfo")

_NAMES = {
    "Affine": ["AffineFacts", "AffineForFold", "AffineRangePatterns", "DataCopy", "LoopNormalize", "SimplifyStructures"],
    "GPU": ["GPUFacts"],
    "Linalg": ["HoistTileBuffers", "LoopIndependentBound"],
    "Passes": ["Canonicalize", "RangeCanonicalize", "Registration", "SimplifyLoops"],
    "Range": ["RangeFacts", "RangePatterns", "RangeProver", "SubstituteMin"],
    "Rewrite": ["GreedyDriver", "RewriteAction", "RewriteOverride", "RewriteProfile"],
    "SCF": ["SCFFacts", "TrivialLoops"],
}

# Each label, with its headers.
LIBRARIES = {
    "//mlir_ext/%s:%s" % (package, name): [
        "mlir_ext/%s/%s.h" % (package, header)
        for header in [name] + (["DriverConfig"] if name == "GreedyDriver" else [])
    ]
    for package, names in _NAMES.items()
    for name in names
}

# Those of later releases. They stand apart, as a program for the first has to build without them.
LATER_LIBRARIES = {
    "//mlir_ext/%s:%s" % (package, name): ["mlir_ext/%s/%s.h" % (package, name)]
    for package, names in {
        "Affine": ["ForFold", "MinMaxPatterns"],
        "Arith": ["ArithRangePatterns"],
        "CAPI": ["CanonicalizationPatterns", "GreedyDriver", "Registration"],
        "ControlFlow": ["ControlFlowFacts", "ControlFlowRangePatterns"],
        "LLVMIR": ["LLVMFacts"],
        "MemRef": ["MemRefFacts"],
        "Passes": [
            "AffineDataCopyGenerate",
            "AffineLoopNormalize",
            "AffineSimplifyStructures",
            "CanonicalizationPatterns",
            "Extensions",
            "HoistTileBuffers",
            "LoopNormalization",
            "SplitLoops",
        ],
        "Range": ["LoopRange", "RangePattern", "RangeQueries", "Remarks", "SimplifyMap"],
        "Rewrite": ["Precondition"],
        "SCF": ["LoopIndependentBound", "SCFRangePatterns"],
        "Tensor": ["TensorRangePatterns"],
        "Transform": ["TransformExtension"],
        "Upstream": ["AffineFoldExtension"],
        "Validate": ["AllSemantics", "Compare", "Machine"],
        "Vector": ["VectorFacts", "VectorRangePatterns"],
        "tools": ["CheckMain"],
    }.items()
    for name in names
}

def _provides_headers_impl(ctx):
    # layering_check allows exactly the direct headers, so nothing has to be compiled.
    direct = [file.short_path for file in ctx.attr.library[CcInfo].compilation_context.direct_public_headers]
    missing = [header for header in ctx.attr.headers if header not in direct]
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(
        script,
        "#!/bin/sh\necho 'missing from %s: %s'\nexit %d\n" % (ctx.attr.library.label, " ".join(missing), len(missing)),
        is_executable = True,
    )
    return [DefaultInfo(executable = script)]

provides_headers_test = rule(
    implementation = _provides_headers_impl,
    attrs = {
        "headers": attr.string_list(mandatory = True),
        "library": attr.label(mandatory = True, providers = [CcInfo]),
    },
    test = True,
)
