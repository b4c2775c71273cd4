"""What a program that links the take-over gives its linker."""

visibility("//...")

TAKE_OVER_LINKOPTS = [
    "-Wl,--wrap=_ZN4mlir11PassManager3runEPNS_9OperationE",
    "-ldl",
]
