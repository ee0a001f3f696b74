#!/usr/bin/env bash
# Finds a binary: the one on PATH, else the release that matches the action's ref.
# Failing both, it says where build.sh is to put one, and under which key that is cached.
set -euo pipefail
# shellcheck source=action/common.sh
. "$GITHUB_ACTION_PATH/action/common.sh"

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

download() {
  curl --fail --silent --location --retry 3 --connect-timeout 20 --max-time 300 "$release/$1"
}

# A commit between two releases has the earlier one's version, but not its code.
is_released() {
  [ -n "$target" ] && [ -n "$ACTION_REPOSITORY" ] || return 1
  [ "$ACTION_REF" = "$tag" ] || { [ "${#ACTION_REF}" -eq 40 ] && [ "$(download COMMIT)" = "$ACTION_REF" ]; }
}

if binary=$(command -v adrgate); then
  echo "Using $binary."
  output binary "$binary"
  exit
fi

case "$RUNNER_OS-$RUNNER_ARCH" in
  Linux-X64) target=x86_64-unknown-linux-musl ;;
  Linux-ARM64) target=aarch64-unknown-linux-musl ;;
  macOS-X64) target=x86_64-apple-darwin ;;
  macOS-ARM64) target=aarch64-apple-darwin ;;
  Windows-X64) target=x86_64-pc-windows-msvc ;;
  *) target= ;;
esac
name=adrgate
[ "$RUNNER_OS" != Windows ] || name=adrgate.exe

cd "$GITHUB_ACTION_PATH"
tag=v$(manifest version)
release=$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$tag
archive=adrgate-$target.tar.gz

if is_released; then
  dir=$RUNNER_TEMP/adrgate-$tag
  mkdir -p "$dir"
  if download SHA256SUMS >"$dir/SHA256SUMS" && download "$archive" >"$dir/$archive"; then
    cd "$dir"
    expected=$(awk -v name="$archive" '$2 == name { print $1 }' SHA256SUMS)
    [ "$(sha256 <"$archive")" = "$expected" ] ||
      fail "$archive does not match the checksum published with $tag, so it was not run."
    tar -xzf "$archive"
    echo "Using the $tag release."
    output binary "$dir/$name"
    exit
  fi
  echo "The $tag release could not be downloaded."
fi

digest=$(find Cargo.toml Cargo.lock src hooks -type f | LC_ALL=C sort | tr '\n' '\0' | xargs -0 cat | sha256)
dir=$RUNNER_TEMP/adrgate-${digest:0:16}
echo "Using a build of the action's own source."
output binary "$dir/bin/$name"
if [ ! -x "$dir/bin/$name" ]; then
  # A build links to the system's C library, so it is not shared between images.
  # shellcheck source=/dev/null
  system=$([ ! -r /etc/os-release ] || { . /etc/os-release && echo "${ID:-}${VERSION_ID:-}"; })
  output build-dir "$dir"
  output cache-key "adrgate-${system:-$RUNNER_OS}-$RUNNER_ARCH-$digest"
fi
