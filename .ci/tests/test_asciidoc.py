"""Our reading of AsciiDoc against Asciidoctor's, on the samples and on all that the commands write."""

import html
import json
import re
import subprocess
import unittest
from pathlib import Path

from outlines import outlines
from scratch import FIRST, ROOT, Scratch

SCRIPT = Path(__file__).with_name("asciidoctor_outline.cjs")
# Asciidoctor sets these as a printer would, and we keep what was typed.
TYPESET = {"’": "'", "‘": "'", "“": '"', "”": '"', "…": "...", "—": "--", "→": "->", "⇒": "=>", "←": "<-", "⇐": "<="}
# What follows the title, in each way of giving a state.
HEADERS = [
    ":status: accepted\n:date: 2024-03-01\n:toc:",
    "Ana Lee\nv1.0, 2024-03-01\n:page-status: accepted",
    "\nStatus:: Accepted\nDate:: 2024-03-01",
    "\n*Status:* Accepted +\n*Date:* 2024-03-01",
    '\n[cols="1,3"]\n|===\n|Status\n|Accepted\n\n|Date\n|2024-03-01\n|===',
    "\n== Status\n\nAccepted",
    "\nStatus::\n  Accepted\nDate:: 2024-03-01",
    "\n== Status: Accepted",
]
TITLE = "Use *a* or _b_ [c] {d} <<e>> | f:: g & C++ or C++"
REGIONS = ["current ADR records", "ADR table", "ADR records by status", "ADR graph"]


def references(files):
    return json.loads(subprocess.check_output(["node", SCRIPT, *files], encoding="utf-8"))


def plain(text):
    for typeset, typed in TYPESET.items():
        text = text.replace(typeset, typed)
    return " ".join(text.replace("\u200b", "").split())


def shown(source):
    return plain(html.unescape(re.sub(r"<[^>]*>", "", source)))


def targets(source):
    """Where the links and images lead. One to a place in the same file is `#`, whatever id it was given."""
    found = re.findall(r'<(?:a href|img src)="([^"]*)"', source)
    return [bare(html.unescape(target)) for target in found]


def bare(target):
    return "#" if target.startswith("#") else target.removesuffix("#")


def differences(ours, theirs):
    """Each part of the outline in which the two readings differ, with both."""
    pairs = {
        "headings": (
            [[level, plain(text)] for level, text in ours["headings"]],
            [[level, shown(text)] for level, text in theirs["headings"]],
        ),
        "rows": (
            [[plain(cell) for cell in row] for row in ours["rows"]],
            [[shown(cell) for cell in row] for row in theirs["rows"]],
        ),
    }
    # We also note the links in attributes, which Asciidoctor shows only where the text refers to them.
    values = " ".join(str(value) for value in theirs["attributes"].values())
    expected = targets(theirs["html"])
    links = [bare(target) for target in ours["links"]]
    pairs["links"] = ([link for link in links if link in expected or link not in values], expected)
    for part in ("paragraphs", "items"):
        pairs[part] = ([plain(text) for text in ours[part]], [shown(text) for text in theirs[part]])
    for code in map(plain, theirs["code"]):
        if code not in plain(ours["code"]):
            pairs["code"] = (ours["code"], code)
    for label, value in ours["fields"]:
        expected = theirs["attributes"].get({"updated": "revdate"}.get(label, label))
        if expected and label in ("status", "date", "updated", "summary") and "[" not in expected:
            pairs[f"field {label}"] = (value, shown(expected))
    return {part: pair for part, pair in pairs.items() if pair[0] != pair[1]}


def compare(case, files):
    """Requires that both read the files alike, and Asciidoctor without a warning. Returns its readings."""
    found = references(files)
    for file, ours, theirs in zip(files, outlines(files), found):
        with case.subTest(file=file.name, text=file.read_text(encoding="utf-8")):
            case.assertEqual(theirs["warnings"], [])
            case.assertEqual(differences(ours, theirs), {})
    return found


class Samples(unittest.TestCase):
    maxDiff = None

    def test_samples_are_read_alike(self):
        files = sorted((ROOT / "tests/samples/asciidoc").glob("*.adoc"))
        self.assertTrue(files)
        compare(self, files)


class Written(Scratch):
    maxDiff = None

    def write_log(self, folder, header):
        """Runs each writing command on a log of three records, and returns its files."""
        files = {FIRST: None, "docs/adr/0002-second.md": None} if (self.repo / FIRST).exists() else {}
        files.update({path.relative_to(self.repo): None for path in self.repo.glob("docs/**/*.adoc")})
        self.stage(files)
        body = "== Context\n\nIt is needed.\n\n== Decision\n\nWe use it.\n"
        files = {f"{folder}/000{n}-tool-{n}.adoc": f"= {n}. Tool {n}\n{header}\n\n{body}" for n in (1, 2, 3)}
        markers = [f"// BEGIN GENERATED: {name}\n// END GENERATED: {name}\n" for name in REGIONS]
        self.commit({**files, f"{folder}/index.adoc": "\n".join(["= Decisions\n", *markers])})
        filled = ["--context", "It is slow.", "--decision", "We cache."]
        self.call("adrgate", "index")
        self.call("adrgate", "new", TITLE, "--supersedes", "2", *filled)
        self.call("adrgate", "accept", "4")
        self.call("adrgate", "new", "Run `a -> b` on `Vec`s", *filled)
        self.call("adrgate", "reject", "5", "--reason", "Too early.")
        self.call("adrgate", "supersede", "1", "--by", "3")
        self.call("adrgate", "renumber", "4", "--to", "6")
        self.call("adrgate", "check")
        return sorted((self.repo / folder).glob("*.adoc"))

    def test_commands_write_what_both_read_alike(self):
        kept = []
        for at, header in enumerate(HEADERS):
            for file in self.write_log("docs/adr", header):
                kept.append(self.dir / f"{at}-{file.name}")
                kept[-1].write_bytes(file.read_bytes())
        titles = [shown(found["headings"][0][1]) for found in compare(self, kept)]
        self.assertEqual(titles.count(f"6. {TITLE}"), len(HEADERS), titles)
