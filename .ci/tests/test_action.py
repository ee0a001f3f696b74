"""The action's own steps, as action.yml wires them, against mock events and a mock release."""

import hashlib
import json
import os
import re
import shutil
import tarfile
from pathlib import Path

from mock_github import BASIC, REPOSITORY, TOKEN, GitHub
from scratch import BINARY, FIRST, ROOT, Scratch, record

import yaml

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
TAG = "v" + re.search(r'^version = "(.+)"', (ROOT / "Cargo.toml").read_text(), re.MULTILINE)[1]
NO_COMMIT = "0" * 40
GOOD = {"docs/adr/0004-fourth.md": record("Fourth")}
REWORDED = {FIRST: record("First", "It was never wanted by anyone at all.")}


class Runner(Scratch):
    def setUp(self):
        super().setUp()
        self.workspace = self.repo
        self.context = {f"inputs.{name}": spec["default"] for name, spec in ACTION["inputs"].items()}
        self.context.update({"github.action_repository": "OWNER/adrgate", "github.action_ref": "main"})
        (self.dir / "temp").mkdir()
        self.env.update(
            GITHUB_ACTION_PATH=str(ROOT),
            GITHUB_API_URL=(self.dir / "api").as_uri(),
            GITHUB_OUTPUT=str(self.dir / "output"),
            GITHUB_SERVER_URL=(self.dir / "server").as_uri(),
            GITHUB_STEP_SUMMARY=str(self.dir / "summary"),
            RUNNER_ARCH="X64",
            RUNNER_OS="Linux",
            RUNNER_TEMP=str(self.dir / "temp"),
        )

    def expand(self, text):
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: self.context.get(match[1], ""), text)

    def step(self, name, status=0):
        """Runs a step as the runner would, keeps its log, and returns its outputs."""
        step = next(step for step in ACTION["runs"]["steps"] if step.get("id") == name)
        output = self.dir / "output"
        output.write_text("")
        self.log = self.call(
            *["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
            status=status,
            cwd=self.workspace / self.expand(step.get("working-directory", ".")),
            env={key: self.expand(value) for key, value in step["env"].items()},
        )
        outputs = dict(line.split("=", 1) for line in output.read_text().splitlines())
        prefix = f"steps.{name}.outputs."
        self.context = {key: value for key, value in self.context.items() if not key.startswith(prefix)}
        self.context.update({prefix + key: value for key, value in outputs.items()})
        return outputs


class Job(Runner):
    """A checkout, an event, and the check of them."""

    def setUp(self):
        super().setUp()
        # An old error, which only a check of the whole log may report.
        self.start = self.commit({"docs/adr/0003-third.md": record("Third", "See [it](gone.md).")})
        self.git("push")

    def checkout(self, commit, branch="checked-out"):
        """What actions/checkout leaves by default: one commit, and no other branch."""
        self.git("push", "--force", "origin", f"{commit}:refs/heads/{branch}")
        self.workspace = self.dir / "workspace"
        shutil.rmtree(self.workspace, ignore_errors=True)
        self.git("init", self.workspace)
        self.git("remote", "add", "origin", self.origin.as_uri(), cwd=self.workspace)
        self.git("fetch", "--depth=1", "origin", f"+{commit}:refs/remotes/origin/{branch}", cwd=self.workspace)
        self.git("checkout", "--detach", commit, cwd=self.workspace)

    def event(self, name, **payload):
        (self.dir / "event.json").write_text(json.dumps({"repository": {"default_branch": "main"}, **payload}))
        self.env.update(GITHUB_EVENT_NAME=name, GITHUB_EVENT_PATH=str(self.dir / "event.json"))

    def pull_request(self, files, message="Change", at_head=False):
        """Main moves on meanwhile with an error of its own, so the event's `base.sha` is stale."""
        self.git("switch", "--create", "topic")
        self.commit(files, message)
        head = self.commit({"notes.txt": "More.\n"})
        self.git("switch", "main")
        self.commit({"docs/adr/0002-second.md": None})
        self.git("push")
        self.git("switch", "--detach")
        self.git("merge", "--no-ff", "--no-edit", head)
        self.checkout(head if at_head else self.git("rev-parse", "HEAD"))
        self.event("pull_request", pull_request={"head": {"sha": head}, "base": {"ref": "main", "sha": self.start}})

    def push(self, branch, before, after):
        self.checkout(after, branch)
        self.event("push", ref=f"refs/heads/{branch}", before=before, after=after)

    def check(self, status, errors=None, **inputs):
        """`errors` are the rules of the error annotations. Returns the action's outputs."""
        for name, spec in ACTION["inputs"].items():
            self.context[f"inputs.{name}"] = inputs.get(name.replace("-", "_"), spec["default"])
        self.step("find")
        self.internal = self.step("check", status)
        outputs = {name: self.expand(spec["value"]) for name, spec in ACTION["outputs"].items()}
        if errors is not None:
            self.assertEqual(re.findall(r"^::error .*?title=([a-z/-]+)::", self.log, re.MULTILINE), errors, self.log)
            self.assertEqual(outputs["errors"], str(len(errors)))
        return outputs

    def commands(self):
        """The workflow commands that the runner would obey in the last log."""
        obeyed, token = [], None
        for line in re.split(r"[\r\n]", self.log):
            if token:
                token = None if line == f"::{token}::" else token
            elif line.startswith("::stop-commands::"):
                token = line.split("::")[2]
            else:
                obeyed += re.findall(r"^\s*::([\w-]+)", line) + re.findall(r"##\[([\w-]+)", line)
        self.assertIsNone(token)
        return obeyed


class Events(Job):
    def test_a_good_pull_request(self):
        self.pull_request(GOOD)
        self.assertEqual(self.check(0, [])["sarif-file"], "")
        self.assertTrue((self.dir / "summary").read_text())

    def test_a_pull_request_may_cite_its_decision_in_its_text(self) -> None:
        self.pull_request({".adrgate.yml": "needs-record: [infra]\n", "infra/db.tf": "replicas = 2\n"})
        self.check(1, ["missing-decision"])
        payload = json.loads((self.dir / "event.json").read_text())["pull_request"]
        self.event("pull_request", pull_request={**payload, "body": "This follows ADR-0001."})
        self.check(0, [])

    def test_a_bad_pull_request(self):
        self.pull_request(REWORDED)
        self.check(1, ["frozen-edit"])
        self.assertIn("frozen-edit", (self.dir / "summary").read_text())

    def test_the_summary_file_is_there_when_there_is_something_to_say(self):
        self.pull_request(GOOD)
        self.assertIn("Fourth", Path(self.check(0, [])["summary-file"]).read_text())
        self.assertEqual(self.check(0, [], base="HEAD")["summary-file"], "")

    def test_a_comment_step_can_tell_nothing_to_say_from_no_check(self):
        self.pull_request({"notes.txt": "Some.\n"})
        outputs = self.check(0)
        self.assertEqual((outputs["summary-file"], outputs["errors"]), ("", "0"))
        outputs = self.check(2, base="no-such-branch")
        self.assertEqual((outputs["summary-file"], outputs["errors"]), ("", ""))

    def test_a_pull_request_checked_out_at_its_head(self):
        self.pull_request(REWORDED, at_head=True)
        self.check(1, ["frozen-edit"])

    def test_a_trailer_on_a_commit_of_the_pull_request(self):
        self.pull_request(REWORDED, "Reword\n\nAdrgate-Allow: frozen-edit")
        self.check(0, [])

    def test_a_merge_group_sees_the_number_that_another_pull_request_took(self):
        base = self.commit(GOOD)
        head = self.commit({"docs/adr/0004-other.md": record("Other")})
        self.checkout(head)
        self.event("merge_group", merge_group={"base_sha": base, "head_sha": head})
        self.check(1, ["duplicate-id"])

    def test_a_push_of_several_commits(self):
        self.commit(REWORDED)
        self.push("main", self.start, self.commit(GOOD))
        self.check(1, ["frozen-edit"])

    def merged(self, files, message):
        """A merge into main of a branch whose first commit makes the change."""
        self.git("switch", "--create", "topic")
        self.commit(files, message)
        self.commit({"notes.txt": "More.\n"})
        self.git("switch", "main")
        self.git("merge", "--no-ff", "--no-edit", "topic")
        return self.git("rev-parse", "HEAD")

    def test_a_push_of_a_merge(self):
        self.push("main", self.start, self.merged(REWORDED, "Reword"))
        self.check(1, ["frozen-edit"])

    def test_a_trailer_reaches_the_merge_queue(self):
        head = self.merged(REWORDED, "Reword\n\nAdrgate-Allow: frozen-edit")
        self.checkout(head)
        self.event("merge_group", merge_group={"base_sha": self.start, "head_sha": head})
        self.check(0, [])

    def squashed(self, files, message):
        """Pull request 7, and its squash onto main, which keeps only the title."""
        self.git("switch", "--create", "topic")
        self.commit(files, message)
        self.git("push", "origin", "HEAD:refs/pull/7/head")
        self.git("switch", "main")
        return self.commit(files, "Reword (#7)")

    def test_a_trailer_that_a_squash_dropped_is_read_from_the_pull_request(self):
        self.push("main", self.start, self.squashed(REWORDED, "Reword\n\nAdrgate-Allow: frozen-edit"))
        self.check(0, [], deny_warnings="true")
        self.assertIn("a commit of the pull request waived it", self.log)
        self.check(1, ["frozen-edit"], trusted_config="true")

    def test_a_squash_of_what_was_never_waived_fails(self):
        self.push("main", self.start, self.squashed(REWORDED, "Reword"))
        self.check(1, ["frozen-edit"])

    def test_a_queue_warns_where_the_pull_request_is_not_to_be_had(self):
        head = self.commit(REWORDED)
        self.checkout(head)
        for branch in ["", "refs/heads/gh-readonly-queue/main/pr-8-abc"]:
            self.event("merge_group", merge_group={"base_sha": self.start, "head_sha": head, "head_ref": branch})
            self.assertEqual(self.check(0, [])["warnings"], "1")

    def test_a_description_is_not_missed_after_the_merge(self):
        self.push("main", self.start, self.commit({".adrgate.yml": "needs-record: [infra]\n", "infra/db.tf": "1\n"}))
        self.assertEqual(self.check(0, [], deny_warnings="true")["warnings"], "1")

    def test_a_push_of_a_new_branch(self):
        self.commit(REWORDED)
        self.push("topic", NO_COMMIT, self.commit(GOOD))
        self.check(1, ["frozen-edit"])

    def test_a_forced_push(self):
        before = self.commit(GOOD)
        self.git("push", "origin", "HEAD:refs/heads/topic")
        self.git("reset", "--hard", self.start)
        after = self.commit(REWORDED)
        for old in [before, "1" * 40]:
            with self.subTest(before=old):
                self.push("topic", old, after)
                self.check(1, ["frozen-edit"])

    def test_a_scheduled_or_manual_run_checks_the_whole_log(self):
        self.checkout(self.start)
        for name in ["schedule", "workflow_dispatch"]:
            self.event(name)
            self.check(1, ["broken-link"])

    def test_a_base_that_cannot_be_fetched(self):
        self.pull_request(GOOD)
        self.git("remote", "set-url", "origin", self.dir / "gone.git", cwd=self.workspace)
        (self.workspace / "stale.sarif").write_text("{}")
        outputs = self.check(2, sarif_file="stale.sarif", upload_sarif="true")
        self.assertIn("fetch-depth: 0", self.log)
        self.assertEqual(set(outputs.values()), {""})
        self.assertNotIn("upload", self.internal)

    def test_the_base_input(self):
        self.checkout(self.commit(REWORDED))
        self.event("workflow_dispatch")
        self.check(1, ["frozen-edit"], base="main")

    def test_deny_warnings(self):
        self.pull_request({"docs/adr/0004-again.md": record("First")})
        self.assertEqual(self.check(0, [])["warnings"], "1")
        self.check(1, [], deny_warnings="true")
        self.check(2, deny_warnings="yes")

    def test_trusted_config(self):
        self.pull_request({**REWORDED, ".adrgate.yml": "rules:\n  frozen-edit: off\n"})
        self.check(0, [])
        self.check(1, ["frozen-edit"], trusted_config="true")

    def test_args_are_split_but_not_expanded(self):
        self.pull_request(REWORDED)
        self.check(0, [], args="--allow 'frozen-edit'\n--against origin/*")
        self.check(2, args='"$(touch ran) *"')
        self.assertIn("$(touch ran) *", self.log)
        self.check(2, args="'unclosed")
        self.check(2, args="--format text")

    def test_sarif_is_ready_for_upload_though_the_check_fails(self):
        self.pull_request(REWORDED)
        self.assertIn("frozen-edit", Path(self.check(1, upload_sarif="true")["sarif-file"]).read_text())
        self.assertEqual(self.internal["upload"], "true")
        outputs = self.check(1, working_directory="docs", sarif_file="out/a b.sarif")
        self.assertEqual(outputs["sarif-file"], str(self.workspace / "docs/out/a b.sarif"))
        self.assertIn(f'"{FIRST}"', Path(outputs["sarif-file"]).read_text())
        self.assertEqual((self.internal["upload"], self.internal["root"]), ("false", str(self.workspace)))

    def test_a_record_cannot_give_commands_or_markup(self):
        text = "##[group]x <img src=x> ![x](y) %0A::notice::x"
        self.pull_request(
            {
                "docs/adr/0004-x\n::notice::x ##[group].md": record("Odd", "See [it](<##[group]x.md>)."),
                "docs/adr/0005-fifth.md": record(text, f"[{text}](no.md)", json.dumps(f"\n::notice::{text}")),
                "docs/adr/0006-`|<img src=x>.md": "",
                FIRST: record("First", f"::notice::x\n{text}"),
            }
        )
        self.check(1, args="--verbose")
        self.assertIn("group", self.log)
        self.assertLessEqual(set(self.commands()), {"error", "warning"}, self.log)
        summary = (self.dir / "summary").read_text()
        self.assertIn("img", summary)
        for line in summary.splitlines():
            # A bare `|` ends a table's cell even inside a code span.
            cells = re.split(r"(?<!\\)\|", line) if line.startswith("|") else [line]
            for cell in cells:
                without_code = re.sub("`[^`]*`", "", cell)
                without_our_links = re.sub(r"\[ ?\]\(docs/adr/[\w%./-]+\)", "", without_code)
                self.assertNotRegex(without_our_links, r"[<\[`]", line)

    def test_settings_cannot_give_commands(self):
        self.pull_request({".adrgate.yml": '"\\n::notice::x ##[group]": 1\n'})
        self.check(2)
        self.assertEqual(self.commands(), ["error"], self.log)


class Imports(Job):
    """`architecture` is another repository, whose policy forbids pickle."""

    POLICY = "checks:\n  - {name: no-pickle, enforces: ADR-0002, file: '**/*.py', forbid: 'import pickle'}\n"
    BREACH = "house-rule/no-pickle"

    def setUp(self):
        super().setUp()
        self.env = {name: value for name, value in self.env.items() if not name.lower().endswith("_proxy")}
        self.architecture = self.dir / "architecture.git"
        self.git("init", "--bare", self.architecture)
        self.git("push", self.architecture, self.commit({"policy.yml": self.POLICY}) + ":refs/tags/v1")
        self.git("reset", "--hard", self.start)

    def serve(self):
        """A server for `architecture` that asks for the token."""
        server = GitHub(self.architecture, dict(self.env))
        self.addCleanup(server.stop)
        return server

    def importing(self, address, files):
        """A pull request to a main that extends the policy."""
        settings = f"imports:\n  platform: {{git: '{address}', rev: v1}}\nextends: platform:policy.yml\n"
        self.start = self.commit({".adrgate.yml": settings})
        self.pull_request(files)

    def assert_token_is_withheld(self, server):
        self.assertEqual(set(self.check(2, imports_token=TOKEN).values()), {""})
        self.assertIn("could not fetch platform", self.log)
        self.assertEqual(set(server.credentials), {None})

    def test_an_imported_policy_is_enforced(self):
        self.importing(self.architecture.as_uri(), {"a.py": "import pickle\n"})
        self.check(1, [self.BREACH])
        self.assertIn("platform ADR-0002", self.log)

    def test_a_change_that_keeps_to_the_policy_passes(self):
        self.importing(self.architecture.as_uri(), {"a.py": "import json\n"})
        self.check(0, [])

    def test_an_import_that_only_the_base_has_is_fetched_too(self):
        self.importing(self.architecture.as_uri(), {".adrgate.yml": None, "a.py": "import pickle\n"})
        self.check(1, [self.BREACH])
        self.check(1, [self.BREACH], trusted_config="true")

    def test_the_token_opens_a_private_import_and_is_kept_nowhere(self):
        github = self.serve()
        self.env["GITHUB_SERVER_URL"] = github.url
        self.git("config", "--global", "credential.helper", f"store --file '{self.dir / 'stored'}'")
        self.importing(f"{github.url}/{REPOSITORY}", {"a.py": "import pickle\n"})
        self.check(1, [self.BREACH], imports_token=TOKEN)
        self.assertIn(f"Basic {BASIC}", github.credentials)
        files = [path for path in self.dir.rglob("*") if path.is_file() and not path.is_symlink()]
        for secret in [TOKEN, BASIC]:
            self.assertNotIn(secret, self.log)
            self.assertEqual([path for path in files if secret.encode() in path.read_bytes()], [])

    def test_the_jobs_own_token_does_not_stand_in(self):
        github = self.serve()
        self.env["GITHUB_SERVER_URL"] = github.url
        self.context["github.token"] = TOKEN
        self.importing(f"{github.url}/{REPOSITORY}", GOOD)
        self.check(2)
        self.assertEqual(set(github.credentials), {None})

    def test_the_token_is_not_sent_to_another_port(self):
        github, other = self.serve(), self.serve()
        self.env["GITHUB_SERVER_URL"] = github.url
        self.importing(f"{other.url}/{REPOSITORY}", GOOD)
        self.assert_token_is_withheld(other)

    def test_the_token_is_not_sent_to_another_host_name(self):
        github = self.serve()
        self.env["GITHUB_SERVER_URL"] = github.url
        self.importing(f"http://localhost:{github.server_port}/{REPOSITORY}", GOOD)
        self.assert_token_is_withheld(github)

    def test_the_token_does_not_follow_a_redirect(self):
        github, other = self.serve(), self.serve()
        self.env["GITHUB_SERVER_URL"], github.moved_to = github.url, other.url
        self.importing(f"{github.url}/{REPOSITORY}", GOOD)
        self.assert_token_is_withheld(other)


class Install(Runner):
    def setUp(self):
        super().setUp()
        # Only the programs that the scripts need, so that neither an installed adrgate nor cargo is found.
        self.path = self.dir / "path"
        self.path.mkdir()
        for name in ["awk", "bash", "cat", "curl", "cut", "find", "gzip", "mkdir", "sed", "sha256sum", "shasum", "sort", "tar", "tr", "xargs"]:
            if found := shutil.which(name):
                (self.path / name).symlink_to(found)
        self.env["PATH"] = str(self.path)
        self.context["github.action_ref"] = TAG

        self.release = self.dir / "server/OWNER/adrgate/releases/download" / TAG
        self.release.mkdir(parents=True)
        self.archive = self.release / "adrgate-x86_64-unknown-linux-musl.tar.gz"
        with tarfile.open(self.archive, "w:gz", compresslevel=0, dereference=True) as archive:
            archive.add(BINARY, "adrgate")
        digest = hashlib.sha256(self.archive.read_bytes()).hexdigest()
        (self.release / "SHA256SUMS").write_text(f"{'0' * 64}  other.whl\n{digest}  {self.archive.name}\n")
        (self.release / "COMMIT").write_text("a" * 40 + "\n")

    def stub(self, name, script):
        (self.path / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.path / name).chmod(0o755)

    def assert_downloads(self):
        outputs = self.step("find")
        self.assertNotIn("build-dir", outputs)
        self.assertEqual(self.call(outputs["binary"], "--version"), f"adrgate {TAG[1:]}")

    def assert_refuses(self):
        self.assertEqual(self.step("find", 2), {})
        self.assertIn("checksum", self.log)
        self.assertEqual(list((self.dir / "temp").rglob("adrgate")), [])

    def test_path_comes_first(self):
        self.env["PATH"] += f"{os.pathsep}{self.dir / 'bin'}"
        self.assertEqual(self.step("find"), {"binary": str(self.dir / "bin/adrgate")})

    def test_the_release_of_a_tag(self):
        self.assert_downloads()

    def test_the_release_of_a_pinned_commit(self):
        self.context["github.action_ref"] = "a" * 40
        self.assert_downloads()

    def test_a_changed_archive_is_refused(self):
        self.archive.write_bytes(self.archive.read_bytes() + b"\0")
        self.assert_refuses()

    def test_an_unlisted_archive_is_refused(self):
        (self.release / "SHA256SUMS").write_text("")
        self.assert_refuses()

    def test_a_release_without_checksums_is_not_used(self):
        (self.release / "SHA256SUMS").unlink()
        self.assertIn("build-dir", self.step("find"))

    def test_other_refs_are_built(self):
        for ref in ["main", "b" * 40, ""]:
            self.context["github.action_ref"] = ref
            self.assertRegex(self.step("find")["cache-key"], "^adrgate-.+-X64-[0-9a-f]{64}$")

    def test_a_build_picks_its_toolchain(self):
        self.context["github.action_ref"] = "main"
        root = self.step("find")["build-dir"]
        self.step("build", 2)
        self.assertIn("needs Rust", self.log)
        self.stub("rustup", 'echo "rustup $*"')
        self.stub("cargo", 'echo "cargo 1.70.0 $*"')
        self.step("build")
        self.assertRegex(self.log, r"rustup run \S+ cargo install --locked")
        self.stub("cargo", 'echo "cargo 1.999.0 $*"')
        self.step("build")
        self.assertNotIn("rustup", self.log)
        self.assertIn(f"install --locked --path . --root {root}", self.log)

    def test_the_release_workflow_builds_the_targets_that_are_downloaded(self):
        workflow = yaml.safe_load((ROOT / ".github/workflows/release.yml").read_text())
        built = {row["target"] for row in workflow["jobs"]["build"]["strategy"]["matrix"]["include"]}
        self.assertEqual(set(re.findall(r"target=(\S+) ;;", (ROOT / "action/install.sh").read_text())), built)
