"""How adrgate reads documents, for comparing with a markup's reference implementation."""

import json
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from scratch import ROOT

MARK = "outline "


def outlines(files: Sequence[Path]) -> list[dict[str, Any]]:
    """For each file its headings, fields, links, paragraphs, items, rows, code and number of comments."""
    done = subprocess.run(
        ["cargo", "test", "--quiet", "--lib", "--", "--ignored", "--nocapture", "print_outlines"],
        cwd=ROOT,
        env={**os.environ, "OUTLINE_FILES": "\n".join(str(file.resolve()) for file in files)},
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    )
    found = [json.loads(line[len(MARK) :]) for line in done.stdout.split("\n") if line.startswith(MARK)]
    assert len(found) == len(files), done.stdout
    return found
