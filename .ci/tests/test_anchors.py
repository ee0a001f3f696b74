"""Our heading anchors against github-slugger's and, in a MkDocs site, Python-Markdown's."""

import json
import random
import re
import subprocess
import unicodedata
from urllib.parse import quote

import markdown
from scratch import BINARY, Scratch, record

SLUGGER = """
const { pathToFileURL } = require("node:url");
import(pathToFileURL(require.resolve("github-slugger"))).then(({ default: Slugger }) => {
  const slugger = new Slugger();
  const headings = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
  console.log(JSON.stringify(headings.map((heading) => slugger.slug(heading))));
});
"""
RECORD = "docs/adr/0003-third.md"
PHRASES = ["⚠️ Risks", "O(n²) scans", "ΛΟΓΟΣ", "ΟΔΟΣ, Σ.", "İstanbul", "Größe ½", "Pros & cons", "a - b", "👩‍💻 Team"]
# Few and alike, so that their slugs collide with each other's counts.
REPEATS = ["Foo", "foo", "Foo 1", "Foo-1", "Foo 1 1", "Foo 2", "Foo_1", "Foo_2", "Foo_1_1", "Fóo", "你好"]
RUN = 16


def characters():
    """Every character that Python knows, but for controls and private ones, in runs of neighbours."""
    known = [
        chr(code) for code in range(0x20, 0x110000) if unicodedata.category(chr(code)) not in ("Cc", "Cs", "Co", "Cn")
    ]
    return [f"h{at} {''.join(known[at : at + RUN])} z" for at in range(0, len(known), RUN)]


def headings():
    return PHRASES + random.Random(1).choices(REPEATS, k=200) + characters()


def source(texts):
    """ASCII's punctuation is written as character references, so that none of it is markup."""
    plain = (re.sub(r"[\\`*<>\[\]&~{}]", lambda found: f"&#{ord(found[0])};", text) for text in texts)
    return "".join(f"## {text}\n\n" for text in plain)


def github_slugs(texts):
    return json.loads(subprocess.check_output(["node", "-e", SLUGGER], input=json.dumps(texts), encoding="utf-8"))


def mkdocs_slugs(text):
    reader = markdown.Markdown(extensions=["toc", "attr_list"])
    reader.convert(text)
    return [heading["id"] for heading in reader.toc_tokens]


class Anchors(Scratch):
    def missing(self, text, slugs):
        """The slugs that are reported when a record with this text links to them."""
        head = f"{record('Third')}\n{text}"
        self.stage({RECORD: head + "".join(f"[a](#{quote(slug)})\n\n" for slug in slugs)})
        command = [BINARY, "check", "--format", "json"]
        done = subprocess.run(command, cwd=self.repo, env=self.env, check=False, capture_output=True, encoding="utf-8")
        lines = [found["line"] for found in json.loads(done.stdout)["findings"] if found["rule"] == "broken-anchor"]
        return [slugs[(line - head.count("\n") - 1) // 2] for line in sorted(lines)]

    def test_anchors_are_github_sluggers(self):
        texts = headings()
        # A heading has one anchor, so where all of theirs are found we have no others.
        self.assertEqual(self.missing(source(texts), [*github_slugs(texts), "absent"]), ["absent"])

    def test_a_mkdocs_site_also_has_python_markdowns(self):
        declared = "## One {: #first }\n\n## Two {#second}\n\n## Three {: .wide }\n\n## First\n\n## Two\n\n"
        text = declared + source(headings())
        slugs = mkdocs_slugs(text)
        self.assertIn("pros-cons", self.missing(text, slugs[:20]))
        self.stage({"mkdocs.yml": "site_name: Shop\n"})
        self.assertEqual(self.missing(text, [*slugs, "absent"]), ["absent"])
