#!/usr/bin/env python3
"""Precompiles the MLIR headers that we use most, and prints the Bazel flags that use them, one to a line.

The arguments are the Bazel flags of the configuration. A build is then about three times as fast, but needs clang, misses
a forgotten include, and is not for a shared cache.
"""

import hashlib
import re
import subprocess
import sys
from collections import Counter

from compilations import ROOT, list_compilations

TYPICAL_SOURCE = ROOT / "mlir_ext/Passes/Extensions.cpp"
MIN_INCLUDERS = 3
# These are not compiled against MLIR's headers as installed.
EXCEPTIONS = ["Preload.cpp", "OtherMLIR.cpp", "load-locally.cpp", "tests/Compatibility"]


def main() -> None:
    includes = Counter(
        line
        for file in [*ROOT.glob("mlir_ext/**/*.h"), *ROOT.glob("mlir_ext/**/*.cpp")]
        for line in re.findall(r'^#include "(?:mlir|llvm)/.*\.h"', file.read_text(encoding="utf-8"), re.MULTILINE)
    )
    text = "\n".join(sorted(line for line, count in includes.items() if count >= MIN_INCLUDERS))
    command = list_compilations(sys.argv[1:])[TYPICAL_SOURCE]

    # Bazel does not hash the file, so its name stands for its contents.
    precompiled = ROOT / ".cache" / f"{hashlib.sha256(repr((text, command)).encode()).hexdigest()[:16]}.pch"
    if not precompiled.exists():
        precompiled.parent.mkdir(exist_ok=True)
        flags = ["-fpch-instantiate-templates", "-x", "c++-header", "-", "-o", str(precompiled)]
        subprocess.run(command + flags, input=text, text=True, cwd=ROOT, check=True)

    sources = ",".join([r"\.cpp$", *(f"-{pattern}" for pattern in EXCEPTIONS)])
    # Bazel refuses the absolute paths of the precompiled headers, so -MMD leaves them out of the dependencies.
    print(f"--per_file_copt={sources}@-include-pch,{precompiled},-Xclang,-fno-validate-pch,-MMD,-Qunused-arguments")
    print("--strategy=CppCompile=local")


if __name__ == "__main__":
    main()
