"""Usage: publish.py PACKED. Publishes those of pack.py's files in PACKED that the registry does not have yet."""

import json
import subprocess
import sys
import tarfile
from pathlib import Path
from typing import NamedTuple


class Package(NamedTuple):
    file: Path
    name: str
    version: str
    needs: dict[str, str]


def read(file: Path) -> Package:
    with tarfile.open(file) as archive:
        manifest = json.load(archive.extractfile("package/package.json"))
    return Package(file, manifest["name"], manifest["version"], manifest.get("optionalDependencies", {}))


def is_published(name: str, version: str) -> bool:
    command = ["npm", "view", "--json", f"{name}@{version}", "version"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode == 0:
        # Older versions of npm print nothing for a package that lacks the version.
        return bool(done.stdout.strip())
    if '"E404"' in done.stdout:
        return False
    sys.exit(f"{done.stderr}error: the registry did not say whether it has {name}@{version}; run this again")


def publish(package: Package) -> None:
    # A hyphen after a plus sign is part of the build's name, and marks no candidate.
    tag = "next" if "-" in package.version.partition("+")[0] else "latest"
    if subprocess.run(["npm", "publish", package.file, "--access", "public", "--tag", tag], check=False).returncode:
        sys.exit(f"error: {package.name}@{package.version} could not be published; see docs/releasing.md")


def main(packed: Path) -> None:
    # The launcher goes last: whoever installed it before its binary would get a lock file without one.
    packages = sorted(map(read, packed.glob("*.tgz")), key=lambda package: (bool(package.needs), package.name))
    if not packages or not packages[-1].needs:
        sys.exit(f"error: {packed} has no launcher; give the folder that pack.py filled")
    present = {(package.name, package.version) for package in packages}
    for name, version in packages[-1].needs.items():
        if (name, version) not in present:
            sys.exit(f"error: {packed} lacks {name}@{version}, which the launcher needs")
    for package in packages:
        if is_published(package.name, package.version):
            print(f"{package.name}@{package.version} is already published.", flush=True)
        else:
            publish(package)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
