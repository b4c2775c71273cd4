"""Builds and runs the programs that the benchmarks compare."""

import resource
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STOCK_TOOLS = Path("/usr/lib/llvm-22/bin")


def to_path(text: str) -> Path:
    return Path(text).resolve()


def build_tool(name: str) -> Path:
    subprocess.run([ROOT / "bazelw", "build", f"//mlir_ext/tools:{name}"], cwd=ROOT, check=True)
    return (ROOT / "bazel-bin/mlir_ext/tools" / name).resolve()


def run(command: list[str | Path], text: str, **options) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False, **options)
    if done.returncode != 0:
        sys.exit(f"{Path(command[0]).name} failed:\n{done.stderr[:2000]}")
    return done


def measure_cpu(command: list[str | Path], text: str, **options) -> tuple[float, str]:
    """The user and system seconds of a whole process, and its output."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = run(command, text, **options).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output
