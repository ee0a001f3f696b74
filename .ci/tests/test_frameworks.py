"""The real pre-commit and prek, driving this project's hook manifest."""

import shutil

from scratch import FIRST, ROOT, Scratch, record

GOOD = {"docs/adr/0003-third.md": record("Third")}
BAD = {"docs/adr/0002-clash.md": record("Clash")}

CONFIG = """\
default_install_hook_types: [pre-commit, pre-merge-commit, pre-push]
repos:
  - repo: {repo}
    rev: {rev}
    hooks:
      - {hook}
"""


class Framework:
    def setUp(self):
        super().setUp()
        self.env.update(PRE_COMMIT_HOME=str(self.dir / "pre-commit"), PREK_HOME=str(self.dir / "prek"))
        # A copy, so that the manifest under test is the work tree's and not the last commit's.
        self.hooks = self.dir / "hooks"
        self.git("init", self.hooks)
        shutil.copy(ROOT / ".pre-commit-hooks.yaml", self.hooks)
        self.git("add", "--all", cwd=self.hooks)
        self.git("commit", "--message", "Hooks", cwd=self.hooks)
        self.configure("id: adrgate-system")
        self.git("push")
        self.call(self.tool, "install")

    def configure(self, hook):
        rev = self.git("rev-parse", "HEAD", cwd=self.hooks)
        self.commit({".pre-commit-config.yaml": CONFIG.format(repo=self.hooks, rev=rev, hook=hook)})

    def try_commit(self, files, status):
        self.stage(files)
        return self.git("commit", "--message", "Change", status=status)

    def test_a_good_commit_and_push_pass(self):
        self.assertIn("Checked 3 records", self.try_commit(GOOD, 0))
        self.assertIn("Checked 3 records", self.git("push"))

    def test_a_bad_commit_is_blocked(self):
        self.assertIn("duplicate-id", self.try_commit(BAD, 1))

    def test_a_commit_that_only_deletes_is_checked(self):
        self.assertIn("record-removed", self.try_commit({FIRST: None}, 1))

    def test_warnings_are_seen(self):
        self.assertIn("warning[duplicate-title]", self.try_commit({"docs/adr/0003-again.md": record("First")}, 0))

    def test_a_bad_push_is_blocked(self):
        self.commit({FIRST: None})
        self.assertIn("record-removed", self.git("push", status=1))
        self.assertIn("record-removed", self.git("push", "origin", "HEAD:refs/heads/new", status=1))

    def test_a_push_of_the_root_commit_is_checked(self):
        self.git("init", "--bare", self.dir / "empty.git")
        self.git("remote", "remove", "origin")
        self.git("remote", "add", "empty", self.dir / "empty.git")
        self.commit(BAD)
        self.assertIn("duplicate-id", self.git("push", "empty", "main", status=1))

    def test_a_merge_that_clashes_is_blocked(self):
        self.git("switch", "--create", "topic")
        self.commit({"docs/adr/0003-other.md": record("Other")})
        self.git("switch", "main")
        self.commit(GOOD)
        self.assertIn("duplicate-id", self.git("merge", "--no-edit", "topic", status=1))

    def test_all_files_reports_what_a_commit_is_not_blamed_for(self):
        self.call(self.tool, "run", "--all-files")
        self.commit(BAD)
        self.try_commit(GOOD, 0)
        self.assertIn("duplicate-id", self.call(self.tool, "run", "--all-files", status=1))

    def test_a_range(self):
        self.commit({FIRST: None})
        self.assertIn("record-removed", self.call(self.tool, "run", "--from-ref=HEAD~", "--to-ref=HEAD", status=1))

    def test_the_fix_hook_repairs_and_stops_the_commit(self):
        self.configure("{id: adrgate-fix, language: system}")
        self.try_commit({"docs/adr/0003-third.md": record("Third").replace("# Third", "# 7. Third")}, 1)
        self.assertIn("# 3. Third", (self.repo / "docs/adr/0003-third.md").read_text())
        self.try_commit({}, 0)


class PreCommit(Framework, Scratch):
    tool = "pre-commit"


class Prek(Framework, Scratch):
    tool = "prek"
