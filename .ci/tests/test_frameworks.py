"""The real hook managers, driving this project's hook manifest and following the advice of `hook install`."""

import re
import shutil
import textwrap

from scratch import BAD, FIRST, GOOD, PASSED, ROOT, Scratch, record

import yaml

CONFIG = """\
default_install_hook_types: [pre-commit, pre-merge-commit, pre-push]
repos:
  - repo: {repo}
    rev: {rev}
    hooks:
      - {hook}
"""

THEIR_CONFIG = "repos:\n- repo: local\n  hooks:\n  - {id: theirs, name: theirs, entry: 'true', language: system}\n"
HOOKS = ["pre-commit", "pre-merge-commit", "pre-push"]
THEIR_JOBS = "".join(f"{hook}:\n  commands:\n    theirs:\n      run: echo theirs\n" for hook in HOOKS)
STEP = re.compile(
    r"^( *)(create|put this at the top of|add this to|add this under `repos:` in|merge these settings into)"
    r" (.+?)(?: with this line|, below .*)?:\n((?:\1    .*\n)+)",
    re.MULTILINE,
)


class Framework:
    def setUp(self):
        super().setUp()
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

    def test_a_good_commit_and_push_pass(self):
        self.assertRegex(self.try_commit(GOOD, 0), PASSED)
        self.assertRegex(self.git("push"), PASSED)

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

    def test_a_forced_push_answers_for_the_default_branch_only(self):
        self.commit(GOOD)
        self.git("push", "origin", "main", "main:topic")
        self.git("reset", "--hard", "HEAD~")
        self.commit({"notes.txt": "More.\n"})
        self.assertIn("record-removed", self.git("push", "--force", status=1))
        self.git("push", "--force", "origin", "main:topic")

    def test_install_closes_the_gap_of_a_push_of_several_refs(self):
        self.assertEqual(self.call("adrgate", "hook", "install").count("already runs adrgate"), 2)
        self.git("branch", "a-sound", self.commit(GOOD))
        self.git("branch", "b-broken", self.commit({FIRST: None}))
        self.assertIn("record-removed", self.git("push", "origin", "a-sound", "b-broken", status=1))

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

    def test_a_rewind_of_the_default_branch_is_blocked(self):
        self.commit(GOOD)
        self.git("push")
        self.assertIn("record-removed", self.git("push", "--force", "origin", "main~:main", status=1))


class Prek(Framework, Scratch):
    tool = "prek"


class Advice:
    """A manager has hooks of its own. Each of its subclasses sets it up in `manage`."""

    adrgate = "adrgate"

    def follow(self, advice):
        """Each step names a file, and is followed by the indented text to put there."""
        steps = STEP.findall(advice.replace("= help:", " " * 7))
        self.assertTrue(steps, advice)
        for _, verb, name, block in steps:
            path, text = self.repo / name, textwrap.dedent(block)
            path.parent.mkdir(parents=True, exist_ok=True)
            old = path.read_text() if path.exists() else ""
            if verb.startswith("merge") and path.suffix == ".jsonc":
                path.write_text(old.replace("{", "{" + text.replace("\n", ",\n"), 1))
            elif verb.startswith("merge") and path.suffix == ".yml":
                settings = yaml.safe_load(old)
                for hook, keys in yaml.safe_load(text).items():
                    settings.setdefault(hook, {}).update(keys)
                path.write_text(yaml.safe_dump(settings))
            else:
                path.write_text(text + old if verb.startswith("put") else old + text)

    def test_the_advice_makes_every_hook_run(self):
        self.manage()
        self.follow(self.call(self.adrgate, "hook", "install", status=2))
        self.assertIn("already runs adrgate", self.call(self.adrgate, "hook", "install"))
        start = self.commit({})
        self.git("push")

        for files, rule in [(BAD, "duplicate-id"), ({FIRST: None}, "record-removed")]:
            self.stage(files)
            self.assertIn(rule, self.git("commit", "--message", "Change", status=1))
            self.git("reset", "--hard")

        self.git("switch", "--create", "topic")
        self.commit({"docs/adr/0003-other.md": record("Other")})
        self.git("switch", "main")
        self.stage(GOOD)
        self.git("commit", "--message", "Change")
        self.assertIn("duplicate-id", self.git("merge", "--no-edit", "topic", status=1))
        self.git("merge", "--abort")

        self.git("push")
        self.git("reset", "--hard", start)
        self.commit({"notes.txt": "More.\n"})
        self.assertIn("record-removed", self.git("push", "--force", status=1))


class HuskyAdvice(Advice, Scratch):
    def manage(self):
        self.commit({".husky/pre-commit": "exec true\n", ".husky/pre-push": "grep -q refs/heads/main\n"})
        self.call("husky")


class LefthookAdvice(Advice, Scratch):
    def manage(self):
        self.commit({"lefthook.yml": THEIR_JOBS})
        self.call("lefthook", "install")


class LefthookJsonAdvice(Advice, Scratch):
    def manage(self):
        self.commit({"lefthook.jsonc": '{\n// Ours\n"extends": ["theirs.yml"]}\n', "theirs.yml": THEIR_JOBS})
        self.call("lefthook", "install")


class LefthookTomlAdvice(Advice, Scratch):
    def manage(self):
        self.commit({"lefthook.toml": 'extends = ["theirs.yml"]\n', "theirs.yml": THEIR_JOBS})
        self.call("lefthook", "install")


class PreCommitAdvice(Advice, Scratch):
    def manage(self):
        self.commit({".pre-commit-config.yaml": THEIR_CONFIG})
        self.call("pre-commit", "install", *(f"--hook-type={hook}" for hook in HOOKS))


class PrekAdvice(Advice, Scratch):
    def manage(self):
        self.commit({".pre-commit-config.yaml": THEIR_CONFIG})
        self.call("prek", "install")


class PrekTomlAdvice(Advice, Scratch):
    def manage(self):
        self.commit({"prek.toml": '[[repos]]\nrepo = "builtin"\nhooks = [{ id = "check-json" }]\n'})
        self.call("prek", "install", *(f"--hook-type={hook}" for hook in HOOKS))
