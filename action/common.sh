# shellcheck shell=bash
# Shared by the action's scripts, which keep to what macOS's bash 3.2 and Git Bash have.

# The message becomes a workflow command, so it must hold no text from the repository.
fail() {
  echo "::error title=adrgate::$1"
  exit 2
}

output() {
  printf '%s=%s\n' "$1" "$2" >>"$GITHUB_OUTPUT"
}

# A key of the package in Cargo.toml, which is in the current folder.
manifest() {
  sed -n "s/^$1 = \"\([^\"]*\)\".*/\1/p" Cargo.toml | sed -n 1p
}
