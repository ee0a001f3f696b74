"""The packed npm files, installed outside the checkout, with no adrgate on PATH."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from scratch import BAD, BINARY, GOOD, ROOT, Scratch
from test_frameworks import Advice, HuskyAdvice, LefthookAdvice

import yaml

PACKED = tempfile.TemporaryDirectory()
PROCESSOR = platform.machine().replace("arm64", "aarch64")
TARGET = f"{PROCESSOR}-apple-darwin" if sys.platform == "darwin" else f"{PROCESSOR}-unknown-linux-musl"


def setUpModule():
    # The debug build stands in for this machine's release.
    with tarfile.open(Path(PACKED.name, f"adrgate-{TARGET}.tar.gz"), "w:gz", compresslevel=1) as archive:
        archive.add(BINARY, "adrgate")
    subprocess.run([sys.executable, ROOT / "npm/pack.py", PACKED.name, PACKED.name], check=True, capture_output=True)


def tearDownModule():
    PACKED.cleanup()


class Installed(Scratch):
    adrgate = "node_modules/.bin/adrgate"

    def setUp(self):
        super().setUp()
        folders = self.env["PATH"].split(os.pathsep)
        self.env["PATH"] = os.pathsep.join(folder for folder in folders if not Path(folder, "adrgate").exists())
        self.commit({"package.json": "{}\n", ".gitignore": "node_modules\n"})
        self.call("npm", "install", "--offline", "--no-save", "--no-audit", *Path(PACKED.name).glob("*.tgz"))


class Launcher(Installed):
    def test_gits_own_hooks_find_it(self):
        self.call(self.adrgate, "hook", "install")
        self.try_commit(GOOD, 0)
        self.assertIn("duplicate-id", self.try_commit(BAD, 1))

    def test_an_agents_hook_finds_it(self):
        self.call(self.adrgate, "hook", "install", "--agent", "claude")
        hooks = json.loads((self.repo / ".claude/settings.json").read_text())["hooks"]
        line = """echo '{"hook_event_name": "SessionStart"}' | """ + hooks["SessionStart"][0]["hooks"][0]["command"]
        self.assertIn("2 are in force", self.call("sh", "-c", line, cwd=self.repo / "docs"))

    def test_a_missing_platform_package_is_named_and_nothing_has_an_install_script(self):
        for manifest in self.repo.glob("node_modules/adrgate*/package.json"):
            self.assertNotIn("scripts", json.loads(manifest.read_text()))
        (binary,) = self.repo.glob("node_modules/adrgate-*")
        shutil.rmtree(binary)
        self.assertIn(f"{binary.name} is missing", self.call(self.adrgate, "check", status=2))

    def test_each_target_of_a_release_has_a_package(self):
        jobs = yaml.safe_load((ROOT / ".github/workflows/release.yml").read_text())["jobs"]
        built = [row["target"] for row in jobs["build"]["strategy"]["matrix"]["include"]]
        self.assertEqual(re.findall(r'^    "(.+)": \(', (ROOT / "npm/pack.py").read_text(), re.MULTILINE), built)


class Husky(Installed, Advice):
    manage = HuskyAdvice.manage


class Lefthook(Installed, Advice):
    manage = LefthookAdvice.manage


# They are run from their own module.
del HuskyAdvice, LefthookAdvice
