#!/usr/bin/env python3
"""Checks that a code block after `<!-- from: PATH -->` stands in that file, which tests run."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SNIPPET = re.compile(r"^<!-- from: (.+) -->\n```\w*\n((?s:.*?))^```", re.MULTILINE)


def read_words(text: str) -> str:
    """Ignores layout, and the prefixes with which a lit test states its output."""
    return " ".join(re.sub(r"// CHECK[-A-Z]*:", "", text).split())


def main() -> int:
    stale = [
        f"{page.relative_to(ROOT)}: the snippet from {path} is no longer in that file"
        for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
        for path, snippet in SNIPPET.findall(page.read_text(encoding="utf-8"))
        if read_words(snippet) not in read_words((ROOT / path).read_text(encoding="utf-8"))
    ]
    for message in stale:
        print(message, file=sys.stderr)
    return 1 if stale else 0


if __name__ == "__main__":
    sys.exit(main())
