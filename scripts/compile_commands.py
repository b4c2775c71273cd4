#!/usr/bin/env python3
"""Writes compile_commands.json at the root of the checkout. Arguments go to Bazel."""

import json
import sys

from compilations import ROOT, generate_headers, list_compilations


def main() -> None:
    generate_headers(sys.argv[1:])
    entries = [
        {"directory": str(ROOT), "file": str(source), "arguments": [*command, "-c", str(source)]}
        for source, command in list_compilations(sys.argv[1:]).items()
    ]
    (ROOT / "compile_commands.json").write_text(json.dumps(entries, indent=1), encoding="utf-8")


if __name__ == "__main__":
    main()
