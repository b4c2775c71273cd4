#!/usr/bin/env python3
"""Runs clang-tidy on the given sources, compiled as a project on a newer LLVM would compile them.

That is as C++20, without RTTI or exceptions, and with LLVM_VERSION_MAJOR raised. Most of the time goes to MLIR's
headers, so sources are checked in batches. A batch that does not compile is split, as its sources may just clash.
"""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from compilations import ROOT, generate_headers, list_compilations, run_bazel

AS_ON_NEWER_LLVM = ["-std=c++20", "-fno-rtti", "-fno-exceptions"]
NEWER_VERSION = '#include_next "llvm/Config/llvm-config.h"\n#undef LLVM_VERSION_MAJOR\n#define LLVM_VERSION_MAJOR 99\n'
# A source that no target of this workspace compiles borrows the flags of this one.
TYPICAL_SOURCE = ROOT / "tests/Rewrite/DriverTest.cpp"
EXAMPLE = ROOT / "examples/pixel"
MAX_BATCH = 20
HEADER = re.compile(r'^#include ["<](?!.*\.inc).*$', re.MULTILINE)
# The name in a line that starts a definition, unless it is qualified.
DEFINITION = re.compile(
    r"^(?:(?:struct|class|enum class|enum|using) (\w+)|(?!TEST)(?=\w)[^(={\n]*?(?<![:\w])(\w+)(?:\[\])?(?:\(| =|;))",
    re.MULTILINE,
)


def list_names(source: Path) -> set[str]:
    return {kind or other for kind, other in DEFINITION.findall(source.read_text(encoding="utf-8"))} - {"namespace"}


def make_batches(sources: list[Path], commands: dict[Path, list[str]]) -> list[list[Path]]:
    """Puts sources together that define different names, and are all inside or all outside our namespace."""
    batches: list[tuple[object, set[str], list[Path]]] = []
    for source in sources:
        names = list_names(source)
        text = source.read_text(encoding="utf-8")
        if "\n#if" in text:
            # Its includes cannot be moved.
            batches.append((None, names, [source]))
            continue
        is_inside = "\nnamespace mlir::ext" in text
        macros = [flag for flag in commands.get(source, []) if flag.startswith("-DMLIR_EXT")]
        kind = (source.relative_to(ROOT).parts[0], source.suffix, macros, is_inside)
        for other_kind, taken, batch in batches:
            if kind == other_kind and len(batch) < MAX_BATCH and taken.isdisjoint(names):
                taken |= names
                batch.append(source)
                break
        else:
            batches.append((kind, names, [source]))
    return [batch for _, _, batch in batches]


def check(batch: list[Path], commands: dict[Path, list[str]], scratch: Path) -> bool:
    texts = {member: member.read_text(encoding="utf-8") for member in batch}
    places = [f"{member}:{line + 1}" for member, text in texts.items() for line in range(text.count("\n"))]
    source = batch[0]
    if len(batch) > 1:
        # The headers go first, where no source's using-directive reaches them.
        text = "".join(texts.values())
        headers = HEADER.findall(text)
        places = headers + places
        source = scratch / f"{hash(tuple(batch))}.cpp"
        source.write_text("\n".join([*headers, HEADER.sub("", text)]), encoding="utf-8")

    # The longest command has the most include directories.
    command = max((commands.get(member, commands[TYPICAL_SOURCE]) for member in batch), key=len)
    flags = [f"-I{scratch}", *command[1:], *AS_ON_NEWER_LLVM]
    if source.suffix == ".c":
        flags = commands[source][1:]
    line = ["clang-tidy-22", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(source), "--", *flags]
    done = subprocess.run(line, cwd=ROOT, check=False, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode == 0:
        return True
    clash = re.search(r"error: (.*) \[clang-diagnostic-error\]", done.stdout)
    if clash and len(batch) > 1:
        print(f"splitting {len(batch)} sources after: {clash[1]}", flush=True)
        middle = len(batch) // 2
        return check(batch[:middle], commands, scratch) & check(batch[middle:], commands, scratch)
    print(re.sub(rf"{re.escape(str(source))}:(\d+)", lambda found: places[int(found[1]) - 1], done.stdout), flush=True)
    return False


def main() -> int:
    commands = list_compilations([])
    generate_headers([])
    generate_headers([], EXAMPLE)
    for directory in ["tests/consumers", EXAMPLE.relative_to(ROOT)]:
        commands[TYPICAL_SOURCE].append(f"-I{directory}")
    commands[TYPICAL_SOURCE].append(f"-isystem{run_bazel('info', 'bazel-bin', workspace=EXAMPLE).strip()}")
    run_bazel("shutdown", workspace=EXAMPLE)
    sources = [ROOT / argument for argument in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(os.cpu_count()) as pool:
        scratch = Path(name)
        (scratch / "llvm/Config").mkdir(parents=True)
        (scratch / "llvm/Config/llvm-config.h").write_text(NEWER_VERSION, encoding="utf-8")
        (scratch / "mlir_ext/Upstream").mkdir(parents=True)
        (scratch / "mlir_ext/Upstream/SelfTestResults.inc").touch()
        results = list(pool.map(lambda batch: check(batch, commands, scratch), make_batches(sources, commands)))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
