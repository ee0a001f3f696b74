"""The shell lines of the GitLab recipe, in mock pipelines."""

import re

from scratch import FIRST, ROOT, Scratch, record

import yaml

RECIPE = re.search(r"# \.gitlab-ci\.yml\n(.*?)```", (ROOT / "docs/setup.md").read_text(), re.DOTALL)[1]


class GitLab(Scratch):
    def job(self, kind, status, target=""):
        lines = [line for line in yaml.safe_load(RECIPE)["adrgate"]["script"] if not line.startswith("cargo ")]
        env = {
            "CI_MERGE_REQUEST_EVENT_TYPE": kind,
            "CI_MERGE_REQUEST_DIFF_BASE_SHA": kind and self.start,
            "CI_MERGE_REQUEST_TARGET_BRANCH_SHA": target,
        }
        return self.call("bash", "-eo", "pipefail", "-c", "\n".join(lines), status=status, env=env)

    def request(self, files):
        """The change is in the first of its two commits."""
        self.git("switch", "--create", "topic")
        self.commit(files)
        self.commit({"notes.txt": "More.\n"})

    def merge_into_moved_target(self):
        self.git("switch", "main")
        target = self.commit({"docs/adr/0002-second.md": None})
        self.git("merge", "--no-ff", "--no-edit", "topic")
        return target

    def test_a_request_is_not_blamed_for_its_target(self):
        self.request({"docs/adr/0003-third.md": record("Third")})
        target = self.merge_into_moved_target()
        self.job("merged_result", 0, target)
        # On a train, the change that went before is not on the target yet.
        self.job("merge_train", 0, self.start)

    def test_a_request_answers_for_all_its_commits(self):
        self.request({FIRST: None})
        self.assertIn("record-removed", self.job("detached", 1))
        # A fast-forward train has no merge commit.
        self.assertIn("record-removed", self.job("merge_train", 1, self.start))
        target = self.merge_into_moved_target()
        for kind in ["merged_result", "merge_train"]:
            self.assertIn("record-removed", self.job(kind, 1, target))

    def test_the_default_branch_is_checked_whole(self):
        self.job("", 0)
        self.commit({"docs/adr/0002-clash.md": record("Clash")})
        self.assertIn("duplicate-id", self.job("", 1))
