"""The packed npm files, installed outside the checkout, with no adrgate on PATH."""

import json
import os
import platform
import re
import shutil
import signal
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
        (self.binary,) = self.repo.glob("node_modules/@adrgate/*/adrgate")


class Launcher(Installed):
    def test_gits_own_hooks_find_it(self):
        self.call(self.adrgate, "hook", "install")
        self.try_commit(GOOD, 0)
        self.assertIn("duplicate-id", self.try_commit(BAD, 1))

    def test_an_agents_hook_finds_it(self):
        self.call(self.adrgate, "hook", "install", "--agent", "claude")
        hooks = json.loads((self.repo / ".claude/settings.json").read_text())["hooks"]
        command = hooks["SessionStart"][0]["hooks"][0]["command"]
        line = f"""echo '{{"hook_event_name": "SessionStart"}}' | ({command})"""
        self.assertIn("2 are in force", self.call("sh", "-c", line, cwd=self.repo / "docs"))
        # It runs the binary itself, because starting Node would take most of its time.
        (self.repo / self.adrgate).unlink()
        self.assertIn("2 are in force", self.call("sh", "-c", line, cwd=self.repo / "docs"))

    def test_a_missing_platform_package_is_named_and_nothing_has_an_install_script(self):
        for package in [self.repo / "node_modules/adrgate", self.binary.parent]:
            self.assertNotIn("scripts", json.loads((package / "package.json").read_text()))
        shutil.rmtree(self.binary.parent)
        self.assertIn(f"@adrgate/{self.binary.parent.name} is missing", self.call(self.adrgate, "check", status=2))

    def test_a_binary_that_cannot_start_fails_a_check_but_blocks_no_agent(self):
        self.binary.chmod(0o644)
        self.assertIn("could not be started", self.call(self.adrgate, "check", status=2))
        self.assertIn("could not be started", self.call(self.adrgate, "hook", "agent"))

    def test_each_target_of_a_release_has_a_package(self):
        jobs = yaml.safe_load((ROOT / ".github/workflows/release.yml").read_text())["jobs"]
        built = [row["target"] for row in jobs["build"]["strategy"]["matrix"]["include"]]
        self.assertEqual(re.findall(r'^    "(.+)": \(', (ROOT / "npm/pack.py").read_text(), re.MULTILINE), built)


class Endings(Installed):
    """A few lines of Python stand in for the binary."""

    PASSED_ON = ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGALRM", "SIGUSR1", "SIGUSR2")

    def launch(self, *lines):
        """Returns the running launcher, and the id of the stand-in once that has run `lines` and waits for input."""
        start = [f"#!{sys.executable}", "import os, signal, sys"]
        end = ["print(os.getpid(), flush=True)", "sys.exit(int(sys.stdin.read() or 0))"]
        self.binary.write_text("\n".join([*start, *lines, *end]))
        command = ["sh", "-c", f"ulimit -c 0; exec {self.adrgate}"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        launcher = self.enterContext(subprocess.Popen(command, cwd=self.repo, env=self.env, text=True, **pipes))
        return launcher, int(launcher.stdout.readline())

    def test_input_reaches_the_binary_and_its_exit_code_comes_back(self):
        for code in [0, 1, 2, 101]:
            launcher, _ = self.launch()
            launcher.communicate(str(code), timeout=30)
            self.assertEqual(launcher.returncode, code)

    def test_a_signal_is_passed_on_and_the_binary_decides_what_comes_of_it(self):
        for name in self.PASSED_ON:
            with self.subTest(name):
                launcher, _ = self.launch(f"signal.signal(signal.{name}, lambda number, _: sys.exit(number))")
                launcher.send_signal(signal.Signals[name])
                self.assertEqual(launcher.wait(30), signal.Signals[name].value)

    def test_a_signal_to_the_launcher_leaves_no_binary_running(self):
        for name in self.PASSED_ON:
            with self.subTest(name):
                launcher, binary = self.launch(f"signal.signal(signal.{name}, signal.SIG_DFL)")
                launcher.send_signal(signal.Signals[name])
                self.assertEqual(launcher.wait(30), -signal.Signals[name])
                self.assertRaises(ProcessLookupError, os.kill, binary, 0)

    def test_the_launcher_dies_of_the_signal_that_killed_the_binary(self):
        for name in ["SIGKILL", "SIGPIPE", "SIGABRT", "SIGSEGV"]:
            with self.subTest(name):
                launcher, binary = self.launch("signal.signal(signal.SIGPIPE, signal.SIG_DFL)")
                os.kill(binary, signal.Signals[name])
                self.assertEqual(launcher.wait(30), -signal.Signals[name])


class Husky(Installed, Advice):
    manage = HuskyAdvice.manage


class Lefthook(Installed, Advice):
    manage = LefthookAdvice.manage


# They are run from their own module.
del HuskyAdvice, LefthookAdvice
