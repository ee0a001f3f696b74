"""Scratch repositories, kept apart from the caller's git settings and CI variables."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("ADRGATE_BINARY", ROOT / "target/debug/adrgate"))
FIRST = "docs/adr/0001-first.md"


def record(title, text="It is needed.", status="accepted"):
    return (
        f"---\nstatus: {status}\ndate: 2024-01-05\n---\n\n# {title}\n\n"
        f"## Context\n\n{text}\n\n## Decision\n\nWe settle {title}.\n\n## Consequences\n\nIt takes work.\n"
    )


LOG = {
    FIRST: record("First"),
    "docs/adr/0002-second.md": record("Second"),
    ".adrgate.yml": "rules:\n  broken-link: error\n  frozen-edit: error\n  record-removed: error\n",
}
GOOD = {"docs/adr/0003-third.md": record("Third")}
BAD = {"docs/adr/0002-clash.md": record("Clash")}
# What pre-commit and prek print for a hook that ran and passed.
PASSED = r"adrgate\.+Passed"


class Scratch(unittest.TestCase):
    """`repo` is a clone of `origin`, and both have a log of two accepted records on main."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="adrgate ci ")
        self.addCleanup(folder.cleanup)
        self.dir = Path(folder.name).resolve()
        foreign = ("GIT_", "GITHUB_", "RUNNER_", "PRE_COMMIT", "PREK_", "ADRGATE_", "SKIP")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
        (self.dir / "bin").mkdir()
        (self.dir / "bin/adrgate").symlink_to(BINARY)
        (self.dir / "gitconfig").write_text(
            "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n"
            "[maintenance]\nauto = false\n[uploadpack]\nallowAnySHA1InWant = true\n"
        )
        self.env.update(
            PATH=f"{self.dir / 'bin'}{os.pathsep}{self.env['PATH']}",
            GIT_CONFIG_GLOBAL=str(self.dir / "gitconfig"),
            GIT_CONFIG_NOSYSTEM="1",
            NO_COLOR="1",
            PRE_COMMIT_HOME=str(self.dir / "pre-commit"),
            PREK_HOME=str(self.dir / "prek"),
        )
        self.origin, self.repo = self.dir / "origin.git", self.dir / "repo"
        self.git("init", "--bare", self.origin, cwd=self.dir)
        self.git("clone", self.origin, self.repo, cwd=self.dir)
        self.start = self.commit(LOG)
        self.git("push", "--set-upstream", "origin", "main")

    def call(self, *command, status=0, cwd=None, env=None):
        """Runs a command, requires its exit status, and returns all that it printed."""
        done = subprocess.run(
            [str(word) for word in command],
            cwd=cwd or self.repo,
            env={**self.env, **(env or {})},
            check=False,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=300,
        )
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout}")
        return done.stdout.strip()

    def git(self, *words, **options):
        return self.call("git", *words, **options)

    def stage(self, files):
        """A text of None deletes the file."""
        for name, text in files.items():
            path = self.repo / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if text is None:
                path.unlink()
            else:
                path.write_text(text, encoding="utf-8")
        self.git("add", "--all")

    def commit(self, files, message="Change"):
        """Commits without running hooks."""
        self.stage(files)
        self.git("commit", "--no-verify", "--allow-empty", "--message", message)
        return self.git("rev-parse", "HEAD")

    def try_commit(self, files, status):
        """Commits through the hooks, requires git's exit status, and returns all that was printed."""
        self.stage(files)
        return self.git("commit", "--message", "Change", status=status)
