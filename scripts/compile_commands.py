#!/usr/bin/env python3
"""Writes compile_commands.json at the root of the checkout. Arguments go to Bazel."""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GENERATED_HEADERS = ["//mlir_ext/Passes:PassesIncGen"]


def run_bazel(command: str, *arguments: str) -> str:
    line = [str(ROOT / "bazelw"), command, *sys.argv[1:], *arguments]
    return subprocess.run(line, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def main() -> None:
    # Module maps exist only for what has been compiled, so their flags are left out.
    query = 'mnemonic("CppCompile", //...)'
    actions = json.loads(run_bazel("aquery", "--output=jsonproto", "--include_artifacts=false", query))["actions"]
    run_bazel("build", *GENERATED_HEADERS)
    output_base = run_bazel("info", "output_base").strip()
    entries = {}
    for action in actions:
        # The execution root keeps only the repositories of the last build.
        arguments = [
            f"{output_base}/{argument}" if argument.startswith("external/") else argument
            for argument in action["arguments"]
            if not argument.startswith(("-fmodule", "-Wprivate-header"))
        ]
        source = str(ROOT / arguments[arguments.index("-c") + 1])
        entries[source] = {"directory": str(ROOT), "file": source, "arguments": arguments}
    (ROOT / "compile_commands.json").write_text(json.dumps(list(entries.values()), indent=1), encoding="utf-8")


if __name__ == "__main__":
    main()
