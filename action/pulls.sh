#!/usr/bin/env bash
# Prints GitHub's pages of the open pull requests to BASE_REF, one after another. $1 is a folder to work in.
# If it cannot have them all, it fails and leaves the reason in the file `reason` there.
set -euo pipefail

scratch=$1
most_pages=100
permission="The job needs the permission 'pull-requests: read'"

# The reason goes into a workflow command and into JSON, so it must hold no text from the reply.
give_up() {
  printf '%s' "$1" >"$scratch/reason"
  exit 1
}

# The token goes in on standard input, where no list of processes shows it. A .curlrc could print it.
request() {
  : >"$scratch/headers"
  printf 'Authorization: Bearer %s\n' "$ADRGATE_GITHUB_TOKEN" |
    curl --disable --silent --show-error --globoff --location --max-redirs 3 --connect-timeout 20 --max-time 120 \
      --header @- --header 'Accept: application/vnd.github+json' --header 'X-GitHub-Api-Version: 2022-11-28' \
      --dump-header "$scratch/headers" --output "$scratch/page" --write-out '%{http_code}' "$@"
}

header() {
  tr -d '\r' <"$scratch/headers" | grep -i "^$1:" | sed -n '$s/^[^:]*: *//p' || true
}

is_rate_limited() {
  [ "$(header x-ratelimit-remaining)" = 0 ] || [ -n "$(header retry-after)" ] || grep -qi 'rate limit' "$scratch/page"
}

# Only a fault of the network or the server is tried again: GitHub may ban a client that presses on past a rate limit.
get_page() {
  local pause status
  for pause in 0 1 3; do
    sleep "$pause"
    status=$(request "$@") || status=none
    case "$status" in
      none | 5??) ;;
      *) break ;;
    esac
  done
  if [ "$status" = 429 ] || { [ "$status" = 403 ] && is_rate_limited; }; then
    give_up "GitHub's rate limit is reached (HTTP $status). Run the job again later. $permission"
  fi
  case "$status" in
    200) cat "$scratch/page" ;;
    401) give_up "GitHub did not accept the job's token (HTTP 401). $permission" ;;
    # GitHub answers 404 for a private repository that the token may not see.
    403 | 404) give_up "GitHub refused (HTTP $status). $permission" ;;
    none) give_up "GitHub's API gave no whole reply. Run the job again. $permission" ;;
    *) give_up "GitHub answered HTTP $status. Run the job again. $permission" ;;
  esac
}

# Oldest first, so that a pull request opened meanwhile does not shift the pages.
get_page --get --data-urlencode "base=$BASE_REF" --data 'state=open&sort=created&direction=asc&per_page=100' \
  --url "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/pulls"

pages=1
while :; do
  next=$(header link | sed -n 's/.*<\([^>]*\)>; *rel="next".*/\1/p')
  case "$next" in
    '') break ;;
    "$GITHUB_API_URL"/*) ;;
    *) give_up "the next page is not at GITHUB_API_URL, so the token was not sent there. Check the runner's proxy" ;;
  esac
  pages=$((pages + 1))
  [ "$pages" -le "$most_pages" ] || give_up "there are more than $most_pages pages of them. Use a merge queue instead"
  get_page --url "$next"
done
