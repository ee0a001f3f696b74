//! Merge conflicts in indexes and records.

use crate::support::*;

/// Git's conflict styles.
const STYLES: [&str; 3] = ["merge", "diff3", "zdiff3"];
const HEADER: &str = "# Decisions\n\n| ADR | Title | Status | Notes |\n|---|---|---|---|\n";
const STEMS: [&str; 6] =
    ["0001-use-postgres", "0002-use-a-queue", "0003-use-rust", "0004-use-go", "0005-use-zig", "0004-use-lua"];

/// How an index writes its rows.
struct Form {
    path: &'static str,
    head: &'static str,
    /// With `NUMBER`, `STEM` and `TITLE` to fill in.
    row: &'static str,
    foot: &'static str,
}

const TABLE: Form =
    Form { path: README, head: HEADER, row: "| [NUMBER](STEM.md) | TITLE | Accepted | |\n", foot: "\nAsk us.\n" };

const FORMS: [Form; 9] = [
    TABLE,
    Form { row: "| NUMBER | TITLE | Accepted | |\n", ..TABLE },
    Form { path: README, head: "# Decisions\n\n", row: "- [TITLE](STEM.md)\n", foot: "" },
    Form { path: README, head: "# Decisions\n", row: "\n* [TITLE](STEM.md)\n  * In force\n", foot: "\nAsk us.\n" },
    Form { path: "docs/adr/README.adoc", head: "= Decisions\n\n", row: "* link:STEM.md[TITLE]\n", foot: "" },
    Form {
        path: "docs/adr/README.adoc",
        head: "= Decisions\n\n|===\n| ADR | Title | Status\n",
        row: "\n| link:STEM.md[NUMBER]\n| TITLE\n| Accepted\n",
        foot: "|===\n",
    },
    Form {
        path: "docs/adr/index.rst",
        head: "Decisions\n=========\n\n.. list-table::\n   :header-rows: 1\n\n   * - ADR\n     - Title\n     - Status\n",
        row: "   * - `NUMBER <STEM.md>`_\n     - TITLE\n     - Accepted\n",
        foot: "\nAsk us.\n",
    },
    Form { path: "docs/adr/index.rst", head: "Decisions\n=========\n\n.. toctree::\n\n", row: "   STEM\n", foot: "" },
    Form {
        path: "docs/adr/index.rst",
        head: "Decisions\n=========\n\n+------+----------+\n| ADR  | Status   |\n+======+==========+\n",
        row: "| NUMBER | Accepted |\n+------+----------+\n",
        foot: "",
    },
];

impl Form {
    /// `records` are positions in [`STEMS`], from 1.
    fn index(&self, records: &[usize]) -> String {
        let rows: String = records.iter().map(|at| self.row(STEMS[at - 1])).collect();
        [self.head, &rows, self.foot].concat()
    }

    fn row(&self, stem: &str) -> String {
        let title = format!("U{}", stem[6..].replace('-', " "));
        self.row.replace("NUMBER", &stem[..4]).replace("STEM", stem).replace("TITLE", &title)
    }
}

/// A log with the first five of [`STEMS`].
fn five() -> Repo {
    let repo = Repo::new();
    repo.fill().add(STEMS[3]).add(STEMS[4]);
    repo
}

/// Has git merge `[base, ours, theirs]` into `path`, where they must conflict.
#[track_caller]
fn merge(repo: &Repo, path: &str, options: &str, [base, ours, theirs]: [&str; 3]) {
    repo.write("../base", base).write("../theirs", theirs).write(path, ours);
    let option = if options == "merge" { String::new() } else { format!("--{options}") };
    let ran = repo.try_git(&format!("merge-file {option} -L HEAD -L 1a2b3c4 -L main {path} ../base ../theirs"));
    assert!(matches!(ran.code, Some(1..20)), "{ran}");
}

#[track_caller]
fn resolves(repo: &Repo, path: &str, versions: [&str; 3], expected: &str) {
    for style in STYLES {
        merge(repo, path, style, versions);
        let conflicted = repo.read(path);
        let ran = repo.run("check --fix");
        assert_eq!(repo.read(path), expected, "{style}:\n{conflicted}\n{ran}");
        ran.exits(0).says("git add");
    }
}

#[test]
fn both_sides_rows_stay_in_order_in_every_form() {
    for form in FORMS {
        let repo = five();
        let [base, ours, theirs, all] =
            [&[1, 2, 3][..], &[1, 2, 3, 5], &[1, 2, 3, 4], &[1, 2, 3, 4, 5]].map(|records| form.index(records));
        resolves(&repo, form.path, [&base, &ours, &theirs], &all);
        let [base, ours, theirs, all] = [&[3, 2, 1][..], &[4, 3, 2, 1], &[5, 3, 2, 1], &[5, 4, 3, 2, 1]]
            .map(|records| form.index(records).replace('\n', "\r\n"));
        resolves(&repo, form.path, [&base, &ours, &theirs], &all);
    }
}

#[test]
fn markers_may_have_another_size() {
    let repo = five();
    for size in [4, 32] {
        let [base, ours, theirs] = [&[1, 2, 3][..], &[1, 2, 3, 5], &[1, 2, 3, 4]].map(|records| TABLE.index(records));
        merge(&repo, README, &format!("diff3 --marker-size={size}"), [&base, &ours, &theirs]);
        repo.run("check").exits(1).says("run `adrgate check --fix`");
        repo.ok("index").says("Resolved 1 merge conflict").omits("no generated region");
        assert_eq!(repo.read(README), TABLE.index(&[1, 2, 3, 4, 5]));
    }
}

#[test]
fn the_record_decides_a_row_that_both_sides_changed() {
    let (repo, all) = (five(), TABLE.index(&[1, 2, 3, 4, 5]));
    let with = |cells: &str| all.replace("zig | Accepted | |", &format!("zig | {cells} |"));
    resolves(&repo, README, [&with("Proposed |"), &with("Rejected |"), &all], &all);
    resolves(&repo, README, [&with("Draft |"), &with("Rejected |"), &with("Proposed |")], &all);
    let noted = with("Accepted | See the wiki");
    let retitled = all.replace("Use zig", "Try ziglang");
    let as_proposed = retitled.replace("Accepted | |\n\n", "Proposed | |\n\n");
    for (sides, result) in [
        ([&*with("Proposed |"), &all, &with("Proposed | See the wiki")], &noted),
        ([&as_proposed, &retitled, &with("Proposed |")], &all),
    ] {
        merge(&repo, README, "diff3", sides);
        repo.ok("check --fix");
        assert_eq!(&repo.read(README), result);
        // With no base, nothing tells words that one side added from words that the other deleted.
        merge(&repo, README, "merge", sides);
        repo.untouched("check --fix", 1).says("word one row differently");
    }

    merge(&repo, README, "diff3", [&all, &noted, &with("Accepted | Ask Grace")]);
    repo.untouched("check --fix", 1).says("word one row differently");
}

#[test]
fn a_deleted_row_stays_deleted() {
    let repo = five();
    repo.remove("docs/adr/0004-use-go.md").write(SETTINGS, "rules: {numbering-gap: off}\n");
    let [base, ours, theirs, left] =
        [&[1, 2, 3, 4][..], &[1, 2, 3], &[1, 2, 3, 4, 5], &[1, 2, 3, 5]].map(|records| TABLE.index(records));
    resolves(&repo, README, [&base, &ours, &theirs], &left);
    merge(&repo, README, "merge", [&base, &ours, &theirs]);
    repo.ok("index").says("record is gone").says("Use go");
}

#[test]
fn a_row_that_moved_to_another_group_is_listed_once() {
    let list = |records: &[usize]| Form { head: "", ..FORMS[2] }.index(records);
    let table =
        |records: &[usize]| Form { head: "| ADR |\n|---|\n", row: "| [TITLE](STEM.md) |\n", ..FORMS[2] }.index(records);
    for rows in [&list as &dyn Fn(&[usize]) -> String, &table] {
        let index = |accepted: &[usize], proposed: &[usize]| {
            let open = if proposed.is_empty() { String::new() } else { format!("\n## Proposed\n\n{}", rows(proposed)) };
            format!("# Decisions\n\n## Accepted\n\n{}{open}", rows(accepted))
        };
        let repo = five();
        repo.add_as(STEMS[4], "proposed");
        let [base, ours, theirs] = [index(&[1, 3, 4], &[2]), index(&[1, 2, 3, 4], &[]), index(&[1, 3, 4], &[2, 5])];
        resolves(&repo, README, [&base, &ours, &theirs], &index(&[1, 2, 3, 4], &[5]));
        resolves(&repo, README, [&base, &theirs, &ours], &index(&[1, 2, 3, 4], &[5]));
        repo.add_as(STEMS[3], "proposed");
        let [base, ours, theirs] = [index(&[1, 2, 3], &[]), index(&[1, 2, 3], &[5]), index(&[1, 2, 3], &[4])];
        resolves(&repo, README, [&base, &ours, &theirs], &index(&[1, 2, 3], &[4, 5]));
    }
}

#[test]
fn generated_text_is_made_anew() {
    let views = "views: [{file: docs/all.txt, template: \"{% for r in records %}{{ r.title }}\\n{% endfor %}\"}]";
    let regions = ["current ADR records", "ADR table", "ADR records by status"].map(markers).join("\nAnd:\n\n");
    let repo = Repo::new();
    repo.fill().configure(views).write(README, regions).ok("index");
    let read = || [README, "docs/all.txt"].map(|path| repo.read(path));
    let base = read();
    repo.add(STEMS[3]).ok("index");
    let ours = read();
    repo.remove("docs/adr/0004-use-go.md").add(STEMS[4]).ok("index");
    let theirs = read();
    repo.add(STEMS[3]).ok("index");
    let all = read();
    for (style, command) in STYLES.into_iter().zip(["index", "check --fix", "index"]) {
        for (at, path) in [README, "docs/all.txt"].into_iter().enumerate() {
            merge(&repo, path, style, [&base[at], &ours[at], &theirs[at]]);
        }
        repo.ok(command).says("git add docs/adr/README.md").says("git add docs/all.txt");
        assert_eq!(read(), all);
    }
}

#[test]
fn prose_is_never_picked() {
    let repo = five();
    let rows = |records: &[usize], foot: &str| TABLE.index(records).replace("Ask us.", foot);
    let versions = [rows(&[1, 2, 3], "Ask us."), rows(&[1, 2, 3, 4], "Ask Ada."), rows(&[1, 2, 3, 5], "Ask Grace.")];
    for style in STYLES {
        merge(&repo, README, style, [&versions[0], &versions[1], &versions[2]]);
        for command in ["check --fix", "index"] {
            repo.untouched(command, 1).says("never picks between prose");
        }
    }
}

#[test]
fn renumber_ends_a_collision_in_a_merge_and_stages_nothing() {
    for form in &FORMS[..2] {
        let repo = Repo::new();
        repo.fill().write(README, form.index(&[1, 2, 3])).commit().switch("-c work");
        repo.add(STEMS[5]).write(README, form.index(&[1, 2, 3, 6])).commit().switch("main");
        repo.add(STEMS[3]).write(README, form.index(&[1, 2, 3, 4])).commit().switch("work");
        repo.try_git("merge main").exits(1);
        let staged = repo.git("ls-files --stage");
        repo.ok("renumber docs/adr/0004-use-lua.md").says("git add docs/adr/README.md");
        assert_eq!(repo.git("ls-files --stage"), staged);
        assert_eq!(repo.read(README), form.index(&[1, 2, 3, 4, 5]).replace("zig", "lua"));
        repo.stage().finds("--staged", &[]);
    }
}

#[test]
fn renumber_in_a_rebase_names_the_citations_still_to_come() {
    let repo = Repo::new();
    repo.fill().write(README, TABLE.index(&[1, 2, 3])).commit().switch("-c work");
    repo.add_as(STEMS[5], "proposed").ok("check --fix");
    repo.commit().write("src/a.lua", "-- See ADR-0004, and ADR-0001.\n").ok("accept 4");
    repo.commit().switch("main").add(STEMS[3]).ok("check --fix");
    repo.commit().switch("work").try_git("rebase main").exits(1);
    repo.ok("renumber docs/adr/0004-use-lua.md").says("change these to ADR-0005:\n  src/a.lua:1: -- See ADR-0004");
    // The next commit changes the row under its old number.
    repo.stage().try_git("-c core.editor=true rebase --continue").exits(1);
    repo.ok("check --fix");
    assert_eq!(repo.read(README), TABLE.index(&[1, 2, 3, 4, 5]).replace("zig", "lua"));
}

#[test]
fn a_lone_marker_is_an_error() {
    let repo = Repo::with_log();
    let (text, index) = (repo.read(ONE), Form { foot: "", ..TABLE }.index(&[1, 2, 3]));
    for marker in ["<<<<<<< HEAD", "||||||| 1a2b3c4", "=======", ">>>>>>> origin/main", ">>>>>>> 1a2b3c4 (Add it.)"] {
        repo.write(ONE, format!("{text}\n{marker}\nMore.\n")).write(README, format!("{index}{marker}\n"));
        repo.finds("", &["error unreadable-record 0001-use-postgres.md", "error unreadable-record README.md"]);
    }
    repo.untouched("check --fix", 1).says("delete this line");
}

#[test]
fn markup_that_looks_like_a_marker_is_none() {
    let samples = [
        ("md", "# Use Go\n\nStatus: Accepted\n\nContext\n=======\n\n```\n<<<<<<< HEAD\n=======\n>>>>>>> main\n```\n"),
        ("md", "# Use Go\n\nStatus: Accepted\n\n>>>>>> Why?\n>>>>>>> Because\n\nSo:\n\n>>>>>>> It was said.\n"),
        ("md", "# Use Go\n\nStatus: Accepted\n\n| a | b | c | d | e | f | g |\n|-|-|-|-|-|-|-|\n||||||| x |\n"),
        (
            "rst",
            "=======\nUse Go\n=======\n\n:Status: Accepted\n\nContext\n<<<<<<<\n\nA.\n\n=======\n\nB\n>>>>>>>\n\nC.\n",
        ),
        ("adoc", "= Use Go\n\nStatus: Accepted\n\n=======\nA.\n=======\n\n<<<<<<<\n\n----\n>>>>>>> main\n----\n"),
    ];
    for (extension, text) in samples {
        let repo = Repo::new();
        repo.fill().write(&format!("docs/adr/0004-use-go.{extension}"), text).run("check").omits("unreadable-record");
    }
}

#[test]
fn a_refused_repair_says_what_it_would_break_and_holds_up_no_other() {
    let repo = Repo::with_log();
    let links = "\n[a](9-use-postgres.md#gone) [b](9-use-a-queue.md#context)\n";
    repo.write(SETTINGS, "rules: {broken-anchor: error, broken-link: error}\n");
    for number in 4..80 {
        repo.add(&format!("{number:04}-use-tool{number}"))
            .append(&format!("docs/adr/{number:04}-use-tool{number}.md"), links);
    }
    let report = repo.run("check --fix --format json").exits(1).says("Repaired 76 findings").json();
    let notes = column(&report["findings"], "note");
    assert_eq!(notes.len(), 76);
    assert!(notes.iter().all(|note| note.contains("its repair would introduce `broken-anchor`")), "{notes:?}");
    repo.holds("docs/adr/0079-use-tool79.md", "[a](9-use-postgres.md#gone) [b](0002-use-a-queue.md#context)");
}
