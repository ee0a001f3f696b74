"""Our reading of reStructuredText, and all that the commands write in it, against docutils."""

import io
import itertools
import re
from typing import ClassVar

from docutils import core, nodes
from docutils.parsers import rst
from outlines import outlines
from scratch import ROOT, Scratch

LOG = "docs/decisions"
FILLED = ["--context", "Pages are *slow*.", "--decision", "We cache *.html in `cache/`."]


def sphinx_role(name, source, text, *_):
    """Stands in for the roles of Sphinx that link."""
    text = nodes.unescape(text)
    parts = re.fullmatch(r"(.*?)\s*<([^<]*)>", text, re.DOTALL)
    label, target = parts.groups() if parts else (text, text)
    return [nodes.reference(source, label, **({} if name == "ref" else {"refuri": target}))], []


class Toctree(rst.Directive):
    has_content = True
    option_spec: ClassVar = dict.fromkeys(["maxdepth", "glob", "caption", "hidden", "numbered", "titlesonly"], str)

    def run(self):
        entries = [] if "glob" in self.options else [line for line in self.content if line]
        return [nodes.image(uri=entry.split("<")[-1].rstrip(">")) for entry in entries]


for role in ("doc", "download", "ref"):
    rst.roles.register_local_role(role, sphinx_role)
rst.directives.register_directive("toctree", Toctree)


def words(node):
    return " ".join(node.astext().split())


def level(node):
    return isinstance(node, nodes.section) + level(node.parent) if node else 0


def is_link(node):
    """A bare address is only text to us."""
    if isinstance(node, nodes.reference):
        return "refuri" in node and node.rawsource.endswith(("`", "_"))
    return isinstance(node, nodes.image)


def reference(file):
    """What docutils reads in a file, and the warnings that it gives."""
    warnings = io.StringIO()
    settings = {"warning_stream": warnings, "halt_level": 5, "syntax_highlight": "none"}
    settings.update(doctitle_xform=False, docinfo_xform=False, file_insertion_enabled=False)
    tree = core.publish_doctree(file.read_text(encoding="utf-8-sig"), settings_overrides=settings)
    for message in list(tree.findall(nodes.system_message)):
        message.parent.remove(message)
    for note in list(tree.findall(nodes.footnote_reference)):
        note.parent.replace(note, nodes.Text(note.rawsource.rstrip("_")))
    items = [item[0] for item in tree.findall(nodes.list_item) if item.children]
    header = [field for field in tree.findall(nodes.field) if level(field) <= 1]
    return {
        "headings": [[level(section), words(section[0])] for section in tree.findall(nodes.section)],
        "fields": [[words(name), words(body)] for name, body in header],
        "links": [link.get("refuri", link.get("uri")) for link in tree.findall(is_link)],
        "items": [words(item) for item in items if isinstance(item, nodes.paragraph)],
        "rows": [[words(cell) for cell in row] for row in tree.findall(nodes.row)],
        "comments": len(list(tree.findall(nodes.comment))),
        "paragraphs": [words(paragraph) for paragraph in tree.findall(nodes.paragraph)],
    }, warnings.getvalue()


def differences(ours, theirs):
    """Each part on which two readings differ, with what either has."""
    ours = dict(ours)
    # We also note labels, and keep an empty cell under one that spans columns.
    ours["links"] = [link for link in ours["links"] if link in theirs["links"] or re.search(r"[/.]\w", link)]
    ours["rows"], theirs["rows"] = ([[cell for cell in row if cell] for row in it["rows"]] for it in (ours, theirs))
    shown = " ".join([*ours["paragraphs"], *ours["items"], *map(" ".join, ours["rows"] + ours["fields"])])
    ours["paragraphs"] = [paragraph for paragraph in theirs["paragraphs"] if paragraph in shown]
    return {part: (ours[part], theirs[part]) for part in theirs if ours[part] != theirs[part]}


def title(words, mark):
    return f"{words}\n{mark * len(words)}\n"


HEADERS = {
    "section": title("Status", "*") + "\n**{}**\n",
    "fields": ":Status: {}\n:Date: 2024-03-01\n",
    "next line": ":Status:\n   {}\n:Date: 2024-03-01\n",
    "definitions": "Status\n   {}\n\nDate\n   2024-03-01\n",
    "heading": "Status: {}\n****************\n",
    "wrapped": title("Status", "*") + "\n{}, after a talk that went\non for days.\n",
    "bullets": "* Status: {}\n* Date: 2024-03-01\n",
    "simple": "======  ========\nStatus  {}\nAuthor  Ada\n======  ========\n",
    "grid": "+--------+----------+\n| Status | {} |\n+--------+----------+\n| Author | Ada      |\n+--------+----------+\n",
}
LINKS = [f"`{n} <000{n}-tool-{n}.rst>`__" for n in (1, 2, 3)]
GRID = f"+{'-' * 25}+----------+\n"
SIMPLE = f"{'=' * 23}  ========\n"
INDEXES = {
    "toctree": ".. toctree::\n\n" + "".join(f"   000{n}-tool-{n}\n" for n in (1, 2, 3)),
    "list": "".join(f"- :doc:`Tool {n} <000{n}-tool-{n}>`\n" for n in (1, 2, 3)),
    "list-table": ".. list-table::\n   :header-rows: 1\n\n   * - Id\n     - Status\n"
    + "".join(f"   * - {link}\n     - Accepted\n" for link in LINKS),
    "grid": f"{GRID}| {'Id':23} | Status   |\n{GRID.replace('-', '=')}"
    + "".join(f"| {link} | Accepted |\n{GRID}" for link in LINKS),
    "simple": f"{SIMPLE}{'Id':23}  Status\n{SIMPLE}" + "".join(f"{link}  Accepted\n" for link in LINKS) + SIMPLE,
    "regions": "\n".join(
        f".. BEGIN GENERATED: {name}\n.. END GENERATED: {name}\n"
        for name in ("current ADR records", "ADR table", "ADR graph", "ADR records by status")
    ),
}


class Docutils(Scratch):
    maxDiff = None

    def agree(self, files):
        self.assertTrue(files)
        for file, ours in zip(files, outlines(files), strict=True):
            with self.subTest(file=file, text=file.read_text(encoding="utf-8")):
                theirs, warnings = reference(file)
                self.assertEqual(warnings, "")
                self.assertEqual(differences(ours, theirs), {})

    def test_samples(self):
        self.agree(sorted((ROOT / "tests/samples/rst").glob("*.rst")))

    def work_on(self, header, index):
        """Starts a log afresh, uses each writing command on it, and gives the files."""
        self.git("reset", "--hard", self.start)
        self.git("clean", "-fd")
        self.git("rm", "-r", "docs")
        files = {f"{LOG}/index.rst": f"{title('Decisions', '=')}\n{index}", ".adrgate.yml": f"logs:\n  - path: {LOG}\n"}
        for n in (1, 2, 3):
            body = f"{title('Context', '*')}\nWhy {n}.\n\n{title('Decision', '*')}\nWe use {n}.\n"
            files[f"{LOG}/000{n}-tool-{n}.rst"] = f"{title(f'{n}. Tool {n}', '#')}\n{header.format('Accepted')}\n{body}"
        self.stage(files)
        self.call("adrgate", "index")
        self.commit({})
        self.call("adrgate", "new", "Cache `page`s, *all* of them_", "--supersedes", "2", *FILLED)
        self.call("adrgate", "accept", "4")
        self.call("adrgate", "new", "Add a queue", *FILLED)
        self.call("adrgate", "reject", "5", "--reason", "Too early.")
        self.call("adrgate", "supersede", "1", "--by", "3")
        self.call("adrgate", "renumber", "5", "--to", "100")
        self.call("adrgate", "check")
        return (self.repo / LOG).glob("*.rst")

    def test_what_commands_write(self):
        written = []
        for (name, header), index in zip(HEADERS.items(), itertools.cycle(INDEXES.values())):
            for file in self.work_on(header, index):
                written.append(file.rename(self.dir / f"{name}-{file.name}"))
        self.agree(written)
