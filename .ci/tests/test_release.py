"""The release workflow's publishing, failed midway and run again: a mock gh, and real npm with a mock registry."""

import json
import os
import re
import subprocess
import sys
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

from scratch import ROOT, Scratch

import yaml

JOBS = yaml.safe_load((ROOT / ".github/workflows/release.yml").read_text())["jobs"]
PLATFORMS = ["darwin-arm64", "darwin-x64", "linux-arm64", "linux-x64", "win32-x64"]
PACKAGES = [*(f"@adrgate/{platform}" for platform in PLATFORMS), "adrgate"]
# A release is a folder. As on GitHub, a tag can have many drafts, and a published release takes no more files.
GH = r"""
gh() {
  echo "$*" >>calls
  [ "$2" != "$FAILING" ] || return 1
  case "$2" in
    list) echo "$GITHUB_REF_NAME-rc.0 draft=false"; cat release/state 2>/dev/null || true ;;
    create) mkdir release && echo "$3 draft=$([[ $* == *--draft* ]] && echo true || echo false)" >release/state ;;
    upload) grep -q draft=true release/state && [ "$4" = --clobber ] && cp "${@:5}" release ;;
    edit) echo "$3 ${4#--}" >release/state ;;
    download) cat "release/$5" ;;
    *) return 1 ;;
  esac
}
"""


class GitHubRelease(Scratch):
    def start_over(self, name):
        self.work = self.dir / name
        (self.work / "dist").mkdir(parents=True)
        for file in ["a.tar.gz", "a.whl"]:
            (self.work / "dist" / file).write_text(file)

    def publish(self, status=0, tag="v1.2.3", commit="a" * 40, failing=""):
        """Runs the job's shell steps, and returns gh's calls."""
        (self.work / "calls").write_text("")
        env = {"GITHUB_REF_NAME": tag, "GITHUB_SHA": commit, "FAILING": failing}
        checksums, release = [step["run"] for step in JOBS["publish"]["steps"] if "run" in step]
        self.call("bash", "-eo", "pipefail", "-c", checksums, cwd=self.work / "dist", env=env)
        self.log = self.call("bash", "-eo", "pipefail", "-c", GH + release, status=status, cwd=self.work, env=env)
        return (self.work / "calls").read_text()

    def test_only_a_candidate_is_a_prerelease(self):
        for tag, is_candidate in [("v1.2.3", False), ("v1.2.3-rc.1", True), ("v1.2.3+build-4", False)]:
            self.start_over(tag)
            self.assertEqual("--prerelease" in self.publish(tag=tag), is_candidate, tag)

    def test_a_second_run_finishes_whatever_failed(self):
        for failing in ["list", "create", "upload", "edit"]:
            with self.subTest(failing):
                self.start_over(failing)
                self.assertRegex(self.publish(1, failing=failing).splitlines()[-1], f"^release {failing} ")
                self.publish()
                self.assertEqual((self.work / "release/state").read_text(), "v1.2.3 draft=false\n")
                files = {"COMMIT", "SHA256SUMS", "a.tar.gz", "a.whl", "state"}
                self.assertEqual({path.name for path in (self.work / "release").iterdir()}, files)

    def test_a_published_release_is_left_alone(self):
        self.start_over("work")
        self.publish()
        self.assertNotRegex(self.publish(), "release (create|upload|edit)")

    def test_a_moved_tag_does_not_reach_the_registries(self):
        self.start_over("work")
        self.publish()
        self.publish(1, commit="b" * 40)
        self.assertIn("from another commit", self.log)
        self.assertEqual([JOBS[registry]["needs"] for registry in ["pypi", "npm"]], ["publish"] * 2)


class Registry(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def reply(self, status, body):
        data = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Length", len(data))
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self):
        package = self.server.packages.get(unquote(self.path[1:]))
        self.reply(500 if self.server.is_down else 200 if package else 404, package or {})

    def do_PUT(self):
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        name = sent["name"]
        if name in self.server.refused:
            self.reply(403, {})
            return
        package = self.server.packages.setdefault(name, {"name": name, "versions": {}, "dist-tags": {}})
        for key in ["versions", "dist-tags"]:
            package[key].update(sent[key])
        self.server.published.append((name, sent["access"], *sent["dist-tags"]))
        self.reply(200, {})


class Npm(Scratch):
    def setUp(self):
        super().setUp()
        self.registry = ThreadingHTTPServer(("127.0.0.1", 0), Registry)
        vars(self.registry).update(packages={}, published=[], refused=[], is_down=False)
        threading.Thread(target=self.registry.serve_forever, args=[0.01], daemon=True).start()
        self.addCleanup(self.registry.server_close)
        self.addCleanup(self.registry.shutdown)
        # None of the caller's settings or logins, so that npm knows of no other registry.
        host = f"//127.0.0.1:{self.registry.server_port}/"
        (self.dir / ".npmrc").write_text(f"registry=http:{host}\n{host}:_authToken=mock\nfetch-retries=0\n")
        self.env = {
            "PATH": self.env["PATH"],
            "HOME": str(self.dir),
            "npm_config_globalconfig": os.devnull,
            "npm_config_update_notifier": "false",
        }
        self.assertEqual(self.call("npm", "config", "get", "registry"), f"http:{host}")

    def pack(self, version):
        """Packs a copy of the project that has this version, with a stand-in for each target's binary."""
        copy, self.packed = self.dir / f"copy-{version}", self.dir / f"packed-{version}"
        copy.mkdir()
        subprocess.run(["cp", "-R", "npm", "README.md", "LICENSE-MIT", "LICENSE-APACHE", copy], cwd=ROOT, check=True)
        manifest = re.sub(r"(?m)^version = .*", f'version = "{version}"', (ROOT / "Cargo.toml").read_text(), count=1)
        (copy / "Cargo.toml").write_text(manifest)
        for row in JOBS["build"]["strategy"]["matrix"]["include"]:
            with tarfile.open(copy / f"adrgate-{row['target']}.tar.gz", "w:gz") as archive:
                archive.add(copy / "LICENSE-MIT", "adrgate.exe" if "windows" in row["target"] else "adrgate")
        self.call(sys.executable, copy / "npm/pack.py", copy, self.packed)

    def publish(self, status=0):
        """Returns what the registry took: each package's name, access and tag."""
        self.registry.published = []
        self.log = self.call(sys.executable, ROOT / "npm/publish.py", self.packed, status=status)
        return self.registry.published

    def test_a_second_run_publishes_the_rest_and_the_launcher_last(self):
        self.pack("1.2.3-rc.1")
        expected = [(name, "public", "next") for name in PACKAGES]
        self.registry.refused = [PACKAGES[2]]
        self.assertEqual(self.publish(1), expected[:2])
        self.registry.refused = []
        self.assertEqual(self.publish(), expected[2:])
        self.assertEqual(self.publish(), [])

    def test_a_release_follows_its_candidate(self):
        for name in PACKAGES:
            versions = {"1.2.3-rc.1": {"name": name, "version": "1.2.3-rc.1"}}
            self.registry.packages[name] = {"name": name, "versions": versions, "dist-tags": {"latest": "1.2.3-rc.1"}}
        self.pack("1.2.3+build-4")
        self.assertEqual(self.publish(), [(name, "public", "latest") for name in PACKAGES])
        self.assertEqual(self.publish(), [])

    def test_nothing_is_published_on_a_doubt(self):
        self.pack("1.2.3")
        self.registry.is_down = True
        self.assertEqual(self.publish(1), [])
        self.assertIn("did not say", self.log)
        self.registry.is_down = False
        for name, problem in [("adrgate-win32-x64", "lacks @adrgate/win32-x64"), ("adrgate", "no launcher")]:
            (self.packed / f"{name}-1.2.3.tgz").unlink()
            self.assertEqual(self.publish(1), [])
            self.assertIn(problem, self.log)
