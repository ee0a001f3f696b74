"""Usage: pack.py ARCHIVES OUT. Packs the npm launcher, and a package for each release archive that is in ARCHIVES."""

import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import tomllib

ROOT = Path(__file__).resolve().parents[1]
CRATE = tomllib.loads((ROOT / "Cargo.toml").read_text())["package"]
# Node's system and processor for each target. The Linux binaries are static, so they need no `libc` key.
PLATFORMS = {
    "x86_64-unknown-linux-musl": ("linux", "x64"),
    "aarch64-unknown-linux-musl": ("linux", "arm64"),
    "x86_64-apple-darwin": ("darwin", "x64"),
    "aarch64-apple-darwin": ("darwin", "arm64"),
    "x86_64-pc-windows-msvc": ("win32", "x64"),
}


def package_name(system: str, processor: str) -> str:
    """The launcher builds the same name, and the agents' hook puts each folder of the scope on PATH."""
    return f"@adrgate/{system}-{processor}"


def pack(out: Path, keys: dict[str, object], files: dict[str, bytes]) -> None:
    """Each of `files` is made executable."""
    shared = {key: CRATE[key] for key in ["version", "description", "license", "keywords"]}
    manifest = {**shared, "repository": {"type": "git", "url": f"git+{CRATE['repository']}.git"}, **keys}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "package.json").write_text(json.dumps(manifest, indent=2) + "\n")
        for text in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"]:
            shutil.copy(ROOT / text, folder)
        for file, content in files.items():
            (folder / file).write_bytes(content)
            (folder / file).chmod(0o755)
        subprocess.run(["npm", "pack", "--silent", "--pack-destination", out], cwd=folder, check=True)


def main(archives: Path, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    for target, (system, processor) in PLATFORMS.items():
        archive, binary = archives / f"adrgate-{target}.tar.gz", "adrgate.exe" if system == "win32" else "adrgate"
        if archive.exists():
            name = package_name(system, processor)
            keys = {"name": name, "os": [system], "cpu": [processor], "preferUnplugged": True}
            with tarfile.open(archive) as opened:
                pack(out, keys, {binary: opened.extractfile(binary).read()})
    binaries = {package_name(*platform): CRATE["version"] for platform in PLATFORMS.values()}
    keys = {"name": "adrgate", "bin": {"adrgate": "adrgate.cjs"}, "optionalDependencies": binaries}
    pack(out, keys, {"adrgate.cjs": (ROOT / "npm/adrgate.cjs").read_bytes()})


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]).resolve())
