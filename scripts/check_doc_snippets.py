#!/usr/bin/env python3
"""Checks that a code block after `<!-- from: PATH -->` stands in that file, which tests run."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SNIPPET = re.compile(r"^<!-- from: (.+) -->\n```\w*\n((?s:.*?))^```", re.MULTILINE)
INCLUDE = re.compile(r"^#include .*$", re.MULTILINE)


def read_words(text: str) -> str:
    """Ignores layout, and the prefixes with which a lit test states its output."""
    return " ".join(re.sub(r"// CHECK[-A-Z]*:", "", text).split())


def stands_in(snippet: str, source: str) -> bool:
    """The includes may stand apart from the rest."""
    parts = [*INCLUDE.findall(snippet), INCLUDE.sub("", snippet)]
    return all(read_words(part) in read_words(source) for part in parts)


def main() -> int:
    stale = [
        f"{page.relative_to(ROOT)}: the snippet from {path} is no longer in that file"
        for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
        for path, snippet in SNIPPET.findall(page.read_text(encoding="utf-8"))
        if not stands_in(snippet, (ROOT / path).read_text(encoding="utf-8"))
    ]
    for message in stale:
        print(message, file=sys.stderr)
    return 1 if stale else 0


if __name__ == "__main__":
    sys.exit(main())
