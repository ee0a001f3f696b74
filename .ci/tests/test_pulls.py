"""What the action asks about pull requests, against a mock of GitHub."""

import shutil

import test_action
from mock_github import API, BASIC, BY_ID, REPOSITORY, TOKEN, GitHub
from scratch import record

OURS = 20
PERMISSION = "pull-requests: read"
REFUSED = (403, {"message": "Resource not accessible by integration"}, {"x-ratelimit-remaining": "999"})
GUARDED = {".adrgate.yml": "needs-record: [infra]\n", "infra/db.tf": "1\n"}


def adds(name):
    return {f"docs/adr/{name}.md": record(name[5:].title())}


def moves(old, new):
    return {f"docs/adr/{old}.md": None, f"docs/adr/{new}.md": record(old[5:].title())}


class OnGitHub(test_action.Job):
    def setUp(self):
        super().setUp()
        self.env = {name: value for name, value in self.env.items() if not name.lower().endswith("_proxy")}
        self.github = self.serve()
        self.env.update(
            GITHUB_API_URL=self.github.url + API,
            GITHUB_SERVER_URL=self.github.url,
            GITHUB_REPOSITORY=REPOSITORY,
            TMPDIR=str(self.dir / "temp"),
        )
        self.context["github.token"] = TOKEN
        self.stub("sleep", "")

    def serve(self):
        github = GitHub(self.origin, dict(self.env))
        self.addCleanup(github.stop)
        return github

    def stub(self, name, script):
        (self.dir / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.dir / "bin" / name).chmod(0o755)


class Pushes(OnGitHub):
    def rebased(self, files, message, body=None):
        """Pull request 7 as "Rebase and merge" lands it: with new commits, and without the empty one."""
        self.git("switch", "--create", "topic")
        self.commit(files, "Change")
        self.commit({}, message)
        self.git("push", "origin", "HEAD:refs/pull/7/head")
        self.git("switch", "main")
        commit = self.commit(files, "Change, rebased")
        self.github.pulls.append({"number": 7, "title": "Change", "body": body, "commits": [commit]})
        self.push("main", self.start, commit)

    def test_a_direct_push_is_judged_in_full(self):
        self.push("main", self.start, self.commit(GUARDED, "Mend the database (#3)"))
        self.check(1, ["missing-decision"])
        self.assertNotIn(TOKEN, self.log)

    def test_a_merged_pull_request_keeps_its_description(self):
        self.rebased(GUARDED, "More", body="This follows ADR-0001.")
        self.assertEqual(self.check(0, [])["warnings"], "0")

    def test_a_rebase_keeps_the_trailer_of_its_empty_commit(self):
        self.rebased(test_action.REWORDED, "Agreed\n\nAdrgate-Allow: frozen-edit")
        self.check(0, [], deny_warnings="true")

    def test_a_rebase_of_what_was_never_waived_fails(self):
        self.rebased(test_action.REWORDED, "More")
        self.check(1, ["frozen-edit"])

    def test_it_only_warns_where_github_does_not_say(self):
        self.push("main", self.start, self.commit(GUARDED))
        self.github.replies = [REFUSED]
        self.check(0, [])
        self.assertIn(PERMISSION, self.log)

    def test_a_sound_push_asks_nothing(self):
        self.push("main", self.start, self.commit(test_action.GOOD))
        self.check(0, [])
        self.assertEqual(self.github.listings, [])


class OpenPullRequests(OnGitHub):
    def listed(self, number, base="main", state="open"):
        self.github.pulls.append({"number": number, "state": state, "base": {"ref": base}, "body": 'A "number": 1'})

    def opened(self, number, files, on="main", **details):
        """As from a fork: no branch of the repository has its commits."""
        self.git("switch", "--detach", on)
        head = self.commit(files, f"Change {number}")
        self.git("push", "--force", "origin", f"HEAD:refs/pull/{number}/head")
        self.listed(number, **details)
        return head

    def lands(self, files):
        self.git("switch", "main")
        commit = self.commit(files)
        self.git("push")
        return commit

    def ours(self, files, on="main", base="main", at_head=False):
        head = self.opened(OURS, files, on, base=base)
        self.git("switch", "--detach", base)
        self.git("merge", "--no-ff", "--no-edit", head)
        self.checkout(head if at_head else self.git("rev-parse", "HEAD"))
        self.event("pull_request", pull_request={"number": OURS, "head": {"sha": head}, "base": {"ref": base}})
        self.context["github.event.pull_request.base.ref"] = base

    def check(self, status, errors=None, **inputs):
        outputs = super().check(status, errors, **{"open_pull_requests": "true", **inputs})
        self.assertNotIn(TOKEN, self.log)
        self.assertNotIn(BASIC, self.log)
        return outputs

    def assert_taken(self, where):
        self.check(1, ["id-taken"])
        self.assertIn(f"already taken on {where}", self.log)

    def test_the_oldest_keeps_the_number_and_the_offer_is_free_on_all(self):
        self.opened(12, adds("0004-cache"))
        self.opened(15, adds("0004-store"))
        self.opened(30, adds("0005-later"))
        self.ours(adds("0004-queue"))
        self.assert_taken("pull request #12 by 0004-cache.md")
        self.assertIn("--to 6", self.log)

    def test_a_checkout_of_the_head(self):
        self.opened(12, adds("0004-cache"))
        self.ours(adds("0004-queue"), at_head=True)
        self.assert_taken("pull request #12")

    def test_a_newer_or_closed_one_or_one_to_another_base_takes_nothing(self):
        self.opened(11, adds("0004-closed"), state="closed")
        self.opened(12, adds("0004-elsewhere"), base="release")
        self.opened(30, adds("0004-later"))
        self.ours(adds("0004-queue"))
        self.check(0, [])

    def test_one_shallow_fetch_without_blobs_where_nothing_collides(self):
        self.opened(12, adds("0004-cache"))
        self.opened(13, adds("0005-store"))
        self.ours(adds("0006-queue"))
        self.check(0, [])
        [fetch] = self.github.fetches
        self.assertRegex(fetch, r"deepen 1(\n|00)")
        self.assertIn("filter blob:none", fetch)

    def test_no_fetch_without_a_new_number(self):
        self.opened(12, adds("0004-cache"))
        self.ours({"notes.txt": "More.\n"})
        self.check(0, [])
        self.assertEqual(self.github.fetches, [])

    def test_every_page_is_read(self):
        self.ours(adds("0004-queue"))
        others = range(100, 330)
        for number in others:
            self.listed(number)
            (self.origin / f"refs/pull/{number}").mkdir()
            (self.origin / f"refs/pull/{number}/head").write_text(self.start + "\n")
        self.opened(12, adds("0004-cache"))
        self.opened(400, adds("0009-last"))
        self.assert_taken("pull request #12")
        self.assertIn("--to 10", self.log)
        self.assertEqual(len(self.github.listings), 3)

    def test_a_base_whose_name_needs_encoding(self):
        base = "release/1.0+é&state=all#{a,b}%41"
        self.git("branch", base)
        self.git("push", "origin", base)
        self.opened(11, adds("0004-elsewhere"))
        self.opened(12, adds("0004-cache"), base=base)
        self.ours(adds("0004-queue"), base=base)
        self.assert_taken("pull request #12")

    def test_a_stacked_pull_request(self):
        below = self.opened(12, adds("0004-cache"))
        self.ours(adds("0005-queue"), on=below)
        self.check(0, [])
        self.opened(12, moves("0004-cache", "0004-add-a-cache"), on=below)
        self.check(0, [])
        self.opened(12, adds("0005-store"), on=below)
        self.assert_taken("pull request #12 by 0005-store.md")

    def test_a_stacked_pull_request_that_renames_the_record_below(self):
        below = self.opened(12, adds("0004-cache"))
        self.ours(moves("0004-cache", "0004-add-a-cache"), on=below)
        self.check(0, [])

    def test_a_record_that_the_base_has_since_renumbered(self):
        early = self.lands(adds("0004-cache"))
        self.opened(12, {"notes.txt": "More.\n"})
        self.lands(moves("0004-cache", "0005-cache"))
        self.lands(moves("0005-cache", "0005-add-a-cache"))
        # Ours may have left the base before that record came, or after it moved.
        for start in [f"{early}~1", "main"]:
            with self.subTest(start=start):
                self.ours(adds("0004-queue"), on=start)
                self.check(0, [])

    def test_a_record_that_came_with_a_merge_of_the_base(self):
        old = self.opened(12, {"notes.txt": "More.\n"})
        self.lands(adds("0004-cache"))
        self.git("switch", "--detach", old)
        self.git("merge", "--no-edit", "main")
        self.opened(12, {}, on="HEAD")
        self.lands(moves("0004-cache", "0005-cache"))
        self.ours(adds("0004-queue"))
        self.check(0, [])

    def test_a_trailer_waives_it_from_an_earlier_commit(self):
        self.opened(12, adds("0004-cache"))
        self.git("switch", "--detach", "main")
        waived = self.commit(adds("0004-queue"), "Add\n\nAdrgate-Allow: id-taken")
        self.ours({"notes.txt": "More.\n"}, on=waived)
        self.check(0, [])

    def test_a_second_run_sees_what_was_merged_since_the_first(self):
        self.ours(adds("0004-queue"))
        self.lands(adds("0004-cache"))
        self.assert_taken("main by 0004-cache.md")

    def test_the_checkout_is_left_as_it_was(self):
        self.opened(12, adds("0004-cache"))
        self.ours(adds("0004-queue"))
        self.check(0, [], open_pull_requests="false")
        self.assertEqual(self.github.listings + self.github.fetches, [])
        before = self.files(self.workspace)
        self.assert_taken("pull request #12")
        self.assertEqual(self.files(self.workspace), before)
        self.assertEqual(list((self.dir / "temp").rglob("objects")), [])

    def files(self, folder):
        return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and not path.is_symlink()}

    def test_the_token_is_in_no_command_line_or_file(self):
        self.opened(12, adds("0004-cache"))
        self.ours(adds("0004-queue"))
        trace = self.dir / "trace"
        self.stub("curl", f'echo "curl $*" >>"{trace}"; exec "{shutil.which("curl")}" "$@"')
        self.git("config", "--global", "credential.helper", f"store --file '{self.dir / 'stored'}'")
        self.env["GIT_TRACE"] = str(trace)
        self.assert_taken("pull request #12")
        self.assertRegex(trace.read_text(), "(?s)curl --disable.*--filter=blob:none")
        for path, data in self.files(self.dir).items():
            self.assertFalse(TOKEN.encode() in data or BASIC.encode() in data, path)

    def test_a_listing_that_fails(self):
        self.ours(adds("0004-queue"))
        cases = [
            ("token (HTTP 401)", [(401, {"message": "Bad credentials"}, {})]),
            ("refused (HTTP 403)", [REFUSED]),
            ("refused (HTTP 404)", [(404, {"message": "Not Found"}, {})]),
            ("rate limit", [(403, {"message": "Wait"}, {"X-RateLimit-Remaining": "0"})]),
            ("rate limit", [(403, {"message": "You have exceeded a secondary rate limit"}, {})]),
            ("rate limit", [(429, {"message": "Wait"}, {"retry-after": "60"})]),
            ("HTTP 502", [(502, b"::notice::x", {})] * 3),
            ("no whole reply", [(200, b"[", {"Content-Length": 9})] * 3),
            ("not a list", [(200, b"<html>", {})]),
            ("not a list", [(200, b"", {})]),
            ("refused (HTTP 403)", [(200, [], {"link": f'<{self.github.url}{BY_ID}?page=2>; rel="next"'}), REFUSED]),
        ]
        for reason, replies in cases:
            with self.subTest(reason=reason):
                self.github.replies, self.github.listings = list(replies), []
                self.check(2)
                self.assertIn(reason, self.log)
                self.assertIn(PERMISSION, self.log)
                self.assertEqual(len(self.github.listings), len(replies))
                self.assertLessEqual(set(self.commands()), {"error", "warning"})

    def test_a_refusal_only_warns_a_change_that_takes_no_number(self):
        self.ours({"notes.txt": "More.\n"})
        self.github.replies = [REFUSED]
        self.check(0, [])
        self.assertRegex(self.log, f"(?m)^::warning .*{PERMISSION}")

    def test_a_passing_fault_and_a_redirect(self):
        self.opened(12, adds("0004-cache"))
        self.ours(adds("0004-queue"))
        self.github.replies = [(503, b"", {}), (301, {}, {"Location": f"{self.github.url}{BY_ID}?base=main"})]
        self.assert_taken("pull request #12")

    def test_a_link_to_another_server_is_not_followed(self):
        self.ours(adds("0004-queue"))
        other = self.serve()
        self.github.replies = [(200, [], {"Link": f'<{other.url}{BY_ID}?page=2>; rel="next"'})]
        self.check(2)
        self.assertIn("not at GITHUB_API_URL", self.log)
        self.assertEqual(other.listings, [])

    def test_a_fetch_that_fails(self):
        self.ours(adds("0004-queue"))
        self.listed(12)
        self.check(2)
        self.assertRegex(self.log, f"(?s)could not be fetched.*refs/pull/12/head.*{PERMISSION}")
        self.github.may_fetch = False
        self.check(2)
        self.assertRegex(self.log, f"(?s)could not be fetched.*403.*contents: read.*{PERMISSION}")

    def test_another_event(self):
        self.push("main", self.start, self.commit(adds("0004-queue")))
        self.check(0, [])
        self.assertEqual(self.log.count("does not apply"), 1)
        self.assertEqual(self.github.listings, [])
        self.check(2, open_pull_requests="yes")
