#!/usr/bin/env python3
"""Lists the patterns and folders that some hunts never fired.

usage: unfired_rewrites.py MLIR_PREFIX OUTPUT...
Each OUTPUT is what `mlir-ext-hunt --coverage` printed. A running MLIR cannot say which ops have a
folder, so that is read from its generated headers. A driver never folds a constant, so those are left out.
"""

import re
import sys
from collections import Counter
from pathlib import Path


def find_folders(prefix: Path) -> set[str]:
    folders = set()
    for header in (prefix / "include/mlir").rglob("*.h.inc"):
        for declaration in re.split(r"^class ", header.read_text(), flags=re.MULTILINE):
            name = re.search(r'getOperationName\(\) \{\s*return ::llvm::StringLiteral\("([\w.]+)"', declaration)
            if name and " fold(FoldAdaptor" in declaration and "OpTrait::ConstantLike" not in declaration:
                folders.add(f"fold of {name[1]}")
    return folders


def main(prefix: str, outputs: list[str]) -> None:
    counts: Counter[str] = Counter()
    for output in outputs:
        for count, name in re.findall(r"^fired (\d+), validated \d+: (.*)$", Path(output).read_text(), re.MULTILINE):
            counts[name] += int(count)
    patterns = {name for name in counts if name.startswith("pattern ") and "mlir::ext::" not in name}
    for kind, names in [("patterns", patterns), ("folders", find_folders(Path(prefix)))]:
        unfired = sorted(name for name in names if counts[name] == 0)
        print(f"{len(names) - len(unfired)} of {len(names)} {kind} fired. These did not:")
        print("".join(f"  {name}\n" for name in unfired), end="")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2:])
