#!/usr/bin/env bash
# Turns the action's inputs into flags for `adrgate hook github`, and exits as that does.
set -euo pipefail
# shellcheck source=action/common.sh
. "$GITHUB_ACTION_PATH/action/common.sh"

# A typo must not turn a stricter gate off.
is_on() {
  case "$2" in
    true | True | TRUE) return 0 ;;
    false | False | FALSE | '') return 1 ;;
    *) fail "The $1 input must be true or false." ;;
  esac
}

# The format is fixed because the others print a record's text as it is, where the runner would obey it.
flags=(--format=github --sync)
[ -z "$INPUT_BASE" ] || flags+=("--base=$INPUT_BASE")
if is_on deny-warnings "$INPUT_DENY_WARNINGS"; then flags+=(--deny-warnings); fi
if is_on trusted-config "$INPUT_TRUSTED_CONFIG"; then flags+=(--trusted-config); fi

scratch=$RUNNER_TEMP/adrgate-run-$$-$RANDOM
mkdir "$scratch"

upload=false
sarif=$INPUT_SARIF_FILE
if is_on upload-sarif "$INPUT_UPLOAD_SARIF"; then
  upload=true
  sarif=${sarif:-$scratch/adrgate.sarif}
fi
if [ -n "$sarif" ]; then
  case "$sarif" in
    *$'\n'*) fail "The sarif-file input must be one line." ;;
    /* | [A-Za-z]:[/\\]*) ;;
    # Git Bash's -W gives the path that other Windows programs understand.
    *) sarif=$(pwd -W 2>/dev/null || pwd)/$sarif ;;
  esac
  mkdir -p "$(dirname "$sarif")"
  flags+=("--sarif=$sarif")
fi

# xargs follows quotes as a shell does, but expands and runs nothing.
words=$(printf '%s\n' "$INPUT_ARGS" | xargs printf '%s\n') || fail "The args input has an unclosed quote."
while IFS= read -r word; do
  [ -z "$word" ] || flags+=("$word")
done <<<"$words"

if ! is_on open-pull-requests "$INPUT_OPEN_PULL_REQUESTS"; then
  # On a push, adrgate may have to ask which pull request a commit came from.
  [ "${GITHUB_EVENT_NAME:-}" = push ] || unset ADRGATE_GITHUB_TOKEN
elif [ -z "$BASE_REF" ]; then
  echo "The open-pull-requests input does not apply, because this event is not a pull request."
else
  flags+=("--open-pull-requests=$scratch/pulls.json")
  # Only adrgate knows whether the change takes a number, and so whether it can do without the list.
  if ! bash "$GITHUB_ACTION_PATH/action/pulls.sh" "$scratch" >"$scratch/pulls.json"; then
    reason=$(cat "$scratch/reason" 2>/dev/null) || reason="this step's log gives the reason"
    echo "::warning title=adrgate::The open pull requests could not be listed: $reason."
    printf '{"message": "%s"}\n' "$reason" >"$scratch/pulls.json"
  fi
fi

# A self-hosted runner may have a terminal, where git would wait for the password of a private import.
export GIT_TERMINAL_PROMPT=0 GCM_INTERACTIVE=never

status=0
"$BINARY" hook github "--summary-file=$scratch/summary.md" "${flags[@]}" 2>"$scratch/stderr" || status=$?

# An error can quote the repository's files, so the runner is told not to read commands in it.
if [ -s "$scratch/stderr" ]; then
  token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  echo "::stop-commands::$token"
  cat "$scratch/stderr"
  printf '\n::%s::\n' "$token"
fi
[ "$status" -le 1 ] || fail "adrgate could not run. This step's log gives the reason and the remedy."

if [ -s "$scratch/summary.md" ]; then output summary-file "$scratch/summary.md"; fi
if [ -n "$sarif" ]; then
  output sarif-file "$sarif"
  output upload "$upload"
  output root "$(git rev-parse --show-toplevel 2>/dev/null || pwd)"
fi
exit "$status"
