"""Runs the self-test of the accelerators as a step of the build."""

visibility("//mlir_ext/...")

# Whatever keeps the test from running, such as a build for another processor, only costs the accelerators.
_COMMAND = """
"$1" >"$2" || {
  : >"$2"
  echo "mlir_ext: warning: the self-test cannot run on this machine, so all predictions and shortcuts are off" >&2
}
"""

def _self_test_results_impl(ctx):
    ctx.actions.run_shell(
        command = _COMMAND,
        arguments = [ctx.executable.program.path, ctx.outputs.out.path],
        tools = [ctx.executable.program],
        outputs = [ctx.outputs.out],
        # An installed MLIR is not instrumented, and never unpoisons what our code has poisoned.
        env = {"ASAN_OPTIONS": "allow_user_poisoning=0:detect_leaks=0"},
        mnemonic = "MlirExtSelfTest",
        progress_message = "Testing mlir_ext's accelerators against this MLIR",
    )

self_test_results = rule(
    implementation = _self_test_results_impl,
    attrs = {
        "out": attr.output(mandatory = True),
        # Built for the target, so that it meets the very MLIR that the libraries get, which is not built twice.
        "program": attr.label(executable = True, cfg = "target", mandatory = True),
    },
)
