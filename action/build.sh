#!/usr/bin/env bash
# Builds the action's own checkout into BUILD_DIR.
set -euo pipefail
# shellcheck source=action/common.sh
. "$GITHUB_ACTION_PATH/action/common.sh"

# Away from the checked repository, whose toolchain file and cargo settings would otherwise apply.
cd "$GITHUB_ACTION_PATH"
needed=$(manifest rust-version)
found=$(cargo --version 2>/dev/null | cut -d ' ' -f 2) || found=0.0

minor() {
  echo "$1" | cut -d . -f 2
}

cargo=(cargo)
if [ "$(minor "$found")" -lt "$(minor "$needed")" ]; then
  command -v rustup >/dev/null ||
    fail "Building adrgate needs Rust $needed or later. Install Rust, or put adrgate on PATH, in an earlier step."
  rustup toolchain install "$needed" --profile minimal --no-self-update
  cargo=(rustup run "$needed" cargo)
fi
"${cargo[@]}" install --locked --path . --root "$BUILD_DIR" --target-dir "$RUNNER_TEMP/adrgate-target"
