"""Asks Bazel how it compiles each source."""

import json
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# The results of the self-test would take half the build.
GENERATED_HEADERS = r'filter("(?<!SelfTestResults)\.inc$", kind("generated file", //...:*))'


def run_bazel(command: str, *arguments: str, workspace: Path = ROOT) -> str:
    line = [str(ROOT / "bazelw"), command, *arguments]
    return subprocess.run(line, cwd=workspace, check=True, stdout=subprocess.PIPE, text=True).stdout


def generate_headers(bazel_flags: list[str], workspace: Path = ROOT) -> None:
    headers = run_bazel("query", GENERATED_HEADERS, workspace=workspace).split()
    run_bazel("build", *bazel_flags, *headers, workspace=workspace)


def list_compilations(bazel_flags: list[str]) -> dict[Path, list[str]]:
    """The compiler and its flags for each source. They work in ROOT, and name no input or output."""
    query = 'mnemonic("CppCompile", //...)'
    graph = json.loads(run_bazel("aquery", *bazel_flags, "--output=jsonproto", "--include_artifacts=false", query))
    output_base = run_bazel("info", "output_base").strip()
    compilations = {}
    for action in graph["actions"]:
        source, kept = "", []
        arguments = iter(action["arguments"])
        for argument in arguments:
            if argument == "-c":
                source = next(arguments)
            elif argument in ("-o", "-MF"):
                next(arguments)
            elif argument.startswith("external/"):
                # The execution root keeps only the repositories of the last build.
                kept.append(f"{output_base}/{argument}")
            # Module maps exist only for what has been compiled.
            elif not argument.startswith(("-fmodule", "-Wprivate-header", "-MD", "-frandom-seed")):
                kept.append(argument)
        compilations[ROOT / source] = kept
    return compilations
