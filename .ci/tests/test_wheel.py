"""The real pre-commit and prek, installing the wheel through the entry that the manual keeps for a release."""

import os
import re
import sys
import time
from pathlib import Path

from scratch import BAD, FIRST, GOOD, PASSED, ROOT, Scratch, record

WHEELS = Path(os.environ.get("ADRGATE_WHEELS", ROOT / "target/ci-wheels")).resolve()
ENTRY = re.search(r"# \.pre-commit-config\.yaml\n(.*?)```", (ROOT / "docs/releasing.md").read_text(), re.DOTALL)[1]


class Wheel:
    def use_only_our_wheels(self):
        """No index, no cache and no adrgate on PATH, so the install is cold and the wheel is what runs."""
        self.assertTrue(list(WHEELS.glob("adrgate-*.whl")), f"{WHEELS} has no wheel; .ci/wheels builds it")
        (self.dir / "bin/adrgate").unlink()
        (self.dir / "uv.toml").write_text("no-index = true\n")
        self.env = {name: value for name, value in self.env.items() if not name.startswith(("PIP_", "UV_"))}
        self.env.update(
            PIP_CONFIG_FILE=os.devnull,
            PIP_FIND_LINKS=WHEELS.as_uri(),
            PIP_NO_CACHE_DIR="1",
            PIP_NO_INDEX="1",
            UV_CACHE_DIR=str(self.dir / "uv"),
            UV_CONFIG_FILE=str(self.dir / "uv.toml"),
            UV_FIND_LINKS=WHEELS.as_uri(),
            UV_OFFLINE="1",
            VIRTUALENV_NO_PERIODIC_UPDATE="1",
            VIRTUALENV_OVERRIDE_APP_DATA=str(self.dir / "virtualenv"),
        )

    def test_the_documented_entry_installs_and_guards_commits_and_merges(self):
        self.use_only_our_wheels()
        self.commit({".pre-commit-config.yaml": ENTRY})

        start = time.monotonic()
        self.call(self.tool, "install")
        self.assertRegex(self.try_commit(GOOD, 0), PASSED)
        print(f"\n{self.tool}: a cold install and commit took {time.monotonic() - start:.1f} s", file=sys.stderr)
        self.git("push")

        self.assertIn("warning[duplicate-title]", self.try_commit({"docs/adr/0004-again.md": record("Third")}, 0))
        for files, rule in [(BAD, "duplicate-id"), ({FIRST: None}, "record-removed")]:
            self.assertIn(rule, self.try_commit(files, 1))
            self.git("reset", "--hard")

        self.git("switch", "--create", "topic")
        self.commit({"docs/adr/0005-other.md": record("Other")})
        self.git("switch", "main")
        self.commit({"docs/adr/0005-fifth.md": record("Fifth")})
        self.assertIn("duplicate-id", self.git("merge", "--no-edit", "topic", status=1))
        self.git("merge", "--abort")


class PreCommit(Wheel, Scratch):
    tool = "pre-commit"


class Prek(Wheel, Scratch):
    tool = "prek"
