//! `cargo bench [-- WORD]` makes its own logs, times the binary on them, and prints ratios from that one run.
//!
//! Each pair of commands is run in turns, so that a busy machine slows both alike. A time is a median.
#![allow(clippy::disallowed_methods)]

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

const ADRGATE: &str = env!("CARGO_BIN_EXE_adrgate");
const HOOK: &str = "adrgate hook pre-commit";
const STAGED_NAMES: &str = "git diff --cached --name-only";
const ROUNDS: usize = 15;
const WORDS: [&str; 12] = [
    "ledger", "refund", "invoice", "export", "session", "gateway", "retry", "archive", "billing", "search", "quota",
    "audit",
];

/// What is wrong with every record of a log.
#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    BrokenLinks,
    OneNumber,
    OneChain,
}

fn name(number: usize, fault: Fault) -> String {
    format!("{:05}-choice-{number}.md", if fault == Fault::OneNumber { 1 } else { number })
}

/// A MADR record of about 4 KB with three links.
fn record(number: usize, count: usize, fault: Fault) -> String {
    let prose = |lines: usize| -> String {
        let line = |line: usize| {
            (0..8).map(|word| WORDS[(number * 7 + line * 5 + word * word) % WORDS.len()]).collect::<Vec<_>>().join(" ")
                + ".\n"
        };
        (0..lines).map(line).collect()
    };
    let status = if fault == Fault::OneChain && number < count {
        format!("superseded by ADR-{:05}", number + 1)
    } else {
        "accepted".to_owned()
    };
    let link = |other: usize| format!("* See [choice {other}]({}#decision-outcome).\n", name(other, fault));
    let first = if fault == Fault::BrokenLinks { format!("* See [this](gone-{number}.md).\n") } else { link(1) };
    let option = |name: &str| {
        format!("### Option {name}\n\n{}\n* Good, because it is known.\n* Bad, because it is slow.\n\n", prose(3))
    };
    format!(
        "---\nstatus: {status}\ndate: 2024-05-01\n---\n\n# Choice {number}\n\n## Context and Problem Statement\n\n{}\n{}\n\
         ## Considered Options\n\n* A\n* B\n* C\n\n## Decision Outcome\n\n{}\n### Consequences\n\n* Good, because it is known.\n\n\
         ### Confirmation\n\n{}\n## Pros and Cons of the Options\n\n{}## More Information\n\n{first}{}{}",
        prose(15),
        prose(13),
        prose(13),
        prose(6),
        ["A", "B", "C"].map(option).concat(),
        link(number.div_ceil(2)),
        link(number.saturating_sub(1).max(1)),
    )
}

fn repository(records: usize, other_files: usize, fault: Fault) -> TempDir {
    let root = tempfile::tempdir().expect("a temporary folder");
    let mut index = String::from("# Decisions\n\n| ADR | Title | Status |\n|---|---|---|\n");
    for number in 1..=records {
        write(root.path(), &format!("docs/adr/{}", name(number, fault)), &record(number, records, fault));
        index += &format!("| [{number:05}]({}) | Choice {number} | accepted |\n", name(number, fault));
    }
    write(root.path(), "docs/adr/README.md", &index);
    for number in 0..other_files {
        let citation = if number % 100 == 0 { "// ADR-00001\n" } else { "" };
        write(root.path(), &format!("src/m{}/f{number}.rs", number / 100), &format!("{citation}fn f{number}() {{}}\n"));
    }
    for step in [
        "init -q",
        "config gc.auto 0",
        "add -A",
        "-c user.name=bench -c user.email=bench@example.com commit -qm log",
        "gc -q",
    ] {
        git(root.path(), step);
    }
    root
}

fn write(root: &Path, path: &str, text: &str) {
    let file = root.join(path);
    fs::create_dir_all(file.parent().expect("a folder"))
        .and_then(|()| fs::write(file, text))
        .expect("a writable folder");
}

fn git(root: &Path, arguments: &str) {
    assert!(
        Command::new("git").args(arguments.split(' ')).current_dir(root).status().expect("git").success(),
        "git {arguments}"
    );
}

/// A folder, and a command line to run in it. It may end in `< FILE`.
type Job<'a> = (&'a TempDir, &'a str);

fn time((root, line): Job, binary: &str) -> Option<Duration> {
    let (line, input) = match line.split_once(" < ") {
        Some((line, file)) => (line, fs::File::open(root.path().join(file)).ok()?.into()),
        None => (line, Stdio::null()),
    };
    let mut words = line.split(' ').map(|word| if word == "adrgate" { binary } else { word });
    let start = Instant::now();
    let status = Command::new(words.next()?)
        .args(words)
        .current_dir(root)
        .stdin(input)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()
        .ok()?;
    assert!(matches!(status.code(), Some(0 | 1)), "`{line}` could not run");
    Some(start.elapsed())
}

fn compare(label: &str, subject: Job, yardstick: Job) {
    let binary = std::env::var("ADRGATE").unwrap_or(ADRGATE.to_owned());
    let (yardstick, other) =
        std::env::var("BASELINE").map_or((yardstick, binary.clone()), |baseline| (subject, baseline));
    let Some(mut rounds) =
        (0..=ROUNDS).map(|_| time(subject, &binary).zip(time(yardstick, &other))).collect::<Option<Vec<_>>>()
    else {
        return println!("{label:52} skipped: `{}` is not on PATH", subject.1);
    };
    // The first round only warms the caches.
    rounds.remove(0);
    let mut median = |pick: fn(&(Duration, Duration)) -> Duration| {
        rounds.sort_by_key(pick);
        pick(&rounds[ROUNDS / 2]).as_secs_f64() * 1000.0
    };
    let (ours, theirs) = (median(|round| round.0), median(|round| round.1));
    println!("{label:52} {:5.2}  ({ours:.1} ms / {theirs:.1} ms)", ours / theirs);
}

fn peak_memory(root: &TempDir, arguments: &str) {
    let timed =
        Command::new("/usr/bin/time").args(["-f", "%M", ADRGATE]).args(arguments.split(' ')).current_dir(root).output();
    if let Some(kibibytes) =
        timed.ok().and_then(|output| String::from_utf8_lossy(&output.stderr).trim().parse::<u64>().ok())
    {
        println!("{:52} {} MiB", format!("peak memory, 10,000 records, {arguments}"), kibibytes / 1024);
    }
}

fn ordinary() {
    let log = repository(1000, 0, Fault::None);
    let check = (&log, "adrgate check");
    compare("rumdl / check, 1,000 records", (&log, "rumdl check --no-cache"), check);
    for command in [
        "graph",
        "status",
        "new Zed --dry-run",
        "deprecate 7 --dry-run",
        "supersede 7 --by 8 --dry-run",
        "renumber 7 --dry-run",
    ] {
        compare(&format!("{command} / check"), (&log, &format!("adrgate {command}")), check);
    }
    let large = repository(10_000, 0, Fault::None);
    compare("check, 10,000 records / 1,000 records", (&large, "adrgate check"), check);
    peak_memory(&large, "check");
    // The yardstick stays clean, since a check that offers a repair also tries it.
    let changed = repository(1000, 0, Fault::None);
    write(
        changed.path(),
        &format!("docs/adr/{}", name(500, Fault::None)),
        &(record(500, 1000, Fault::None) + "\nOne more line.\n"),
    );
    git(changed.path(), "add -A");
    compare("check --staged, one record changed / check", (&changed, "adrgate check --staged"), check);
    write(
        changed.path(),
        "docs/adr/01001-proposal.md",
        &record(1001, 1001, Fault::None).replace("accepted", "proposed"),
    );
    write(changed.path(), "plan.md", "### ADR: Zed\n- **Context:** a\n- **Decision:** b\n- **Rationale:** c\n");
    for command in ["accept 1001", "extract plan.md --story s", "normalize --log docs/adr"] {
        compare(&format!("{command} --dry-run / check"), (&changed, &format!("adrgate {command} --dry-run")), check);
    }
    let untidy = repository(1000, 0, Fault::None);
    for number in 1..=100 {
        write(
            untidy.path(),
            &format!("docs/adr/{}", name(number, Fault::None)),
            &record(number, 1000, Fault::None).replace("2024-05-01", "2024-5-1"),
        );
    }
    compare("check --fix --dry-run, 100 repairs / check", (&untidy, "adrgate check --fix --dry-run"), check);
    compare("check, 100 repairs on offer / check", (&untidy, "adrgate check"), check);
}

/// A change that edits a file with a citation in it, and adds another file.
fn hook() {
    let tree = repository(1000, 100, Fault::None);
    write(tree.path(), "src/m0/f0.rs", "// ADR-00001\nfn changed() {}\n");
    write(tree.path(), "src/m0/added.rs", "fn added() {}\n");
    git(tree.path(), "add -A");
    compare("hook, code only, 1,000 records / git diff --cached", (&tree, HOOK), (&tree, STAGED_NAMES));
    write(tree.path(), "build.rs", "fn main() {}\n");
    git(tree.path(), "add -A");
    compare("hook, a new file at the root / git diff --cached", (&tree, HOOK), (&tree, STAGED_NAMES));
    write(tree.path(), "src/m0/added.rs", "// ADR-00002\nfn added() {}\n");
    git(tree.path(), "add -A");
    compare("hook, a new citation / git diff --cached", (&tree, HOOK), (&tree, STAGED_NAMES));
}

/// A line of the Markdown records and their index in reStructuredText. A row becomes one of a `list-table`.
fn rst(line: &str) -> String {
    if let Some((marks, title)) = heading(line) {
        return format!("{title}\n{}\n", ["=", "-", "~"][marks - 1].repeat(title.len()));
    }
    let linked = relink(line, |label, stem| format!(":doc:`{label} <{stem}>`"));
    match linked.strip_prefix("| ").and_then(|row| row.strip_suffix(" |")) {
        Some(row) if row.starts_with("ADR") => {
            format!(".. list-table::\n   :header-rows: 1\n\n   * - {}\n", row.replace(" | ", "\n     - "))
        }
        Some(row) => format!("   * - {}\n", row.replace(" | ", "\n     - ")),
        None => plain(&linked),
    }
}

fn asciidoc(line: &str) -> String {
    if let Some((marks, title)) = heading(line) {
        return format!("{} {title}\n", "=".repeat(marks));
    }
    let linked = relink(line, |label, stem| format!("xref:{stem}.adoc[{label}]"));
    match linked.strip_suffix(" |") {
        Some(row) if row.starts_with("| ADR") => format!("|===\n{row}\n\n"),
        Some(row) => format!("{row}\n"),
        None => plain(&linked),
    }
}

fn heading(line: &str) -> Option<(usize, &str)> {
    let (marks, title) = line.split_once(' ')?;
    marks.starts_with('#').then_some((marks.len(), title))
}

fn relink(line: &str, link: fn(&str, &str) -> String) -> String {
    let rewrite = || {
        let (before, rest) = line.split_once('[')?;
        let (label, rest) = rest.split_once("](")?;
        let (target, after) = rest.split_once(')')?;
        Some(format!("{before}{}{after}", link(label, target.split_once(".md")?.0)))
    };
    rewrite().unwrap_or_else(|| line.to_owned())
}

fn plain(line: &str) -> String {
    if line.starts_with("|--") { String::new() } else { format!("{line}\n") }
}

/// The same log in each markup. The frontmatter becomes fields under the title.
fn markups() {
    let markdown = repository(1000, 0, Fault::None);
    for (extension, convert) in [("rst", rst as fn(&str) -> String), ("adoc", asciidoc)] {
        let tree = repository(0, 0, Fault::None);
        git(tree.path(), "rm -q docs/adr/README.md");
        for file in fs::read_dir(markdown.path().join("docs/adr")).expect("the log").flatten() {
            let source = fs::read_to_string(file.path()).expect("a record");
            let mut lines = source.lines().skip_while(|line| heading(line).is_none()).map(convert);
            let mut text = lines.next().expect("a title");
            let is_index = file.file_name() == "README.md";
            if !is_index {
                text += if extension == "rst" { "\n" } else { "" };
                text += ":status: accepted\n:date: 2024-05-01\n";
            }
            text.extend(lines);
            if is_index && extension == "adoc" {
                text += "|===\n";
            }
            let name = Path::new(&file.file_name()).with_extension(extension);
            write(tree.path(), &format!("docs/adr/{}", name.display()), &text);
        }
        git(tree.path(), "add -A");
        let clean = Command::new(ADRGATE).args(["check", "--deny-warnings"]).current_dir(&tree).output();
        assert!(clean.is_ok_and(|output| output.status.success()), "the {extension} log has findings");
        compare(&format!("check, .{extension} / Markdown"), (&tree, "adrgate check"), (&markdown, "adrgate check"));
    }
}

/// Adds 20,000 commits that each edit a file, and a stale remote branch off every tenth.
fn lengthen(tree: &TempDir) {
    const COMMITS: usize = 20_000;
    let commit = |name: &str, mark: usize, time: usize, from: &str| {
        let committer = format!("bench <bench@example.com> {} +0000", 2_000_000_000 + time);
        let edit = format!("M 644 inline src/m{}/f{}.rs\ndata 8\n{mark:7}\n", mark % 1000 / 100, mark % 1000);
        format!("commit {name}\nmark :{mark}\ncommitter {committer}\ndata 1\nx\nfrom {from}\n{edit}")
    };
    let mut stream = commit("refs/heads/long", 1, 1, "HEAD^0");
    for at in 2..=COMMITS {
        stream += &commit("refs/heads/long", at, at, &format!(":{}", at - 1));
        if at % 10 == 0 {
            stream += &commit(&format!("refs/remotes/origin/b{at}"), COMMITS + at, at + 1, &format!(":{at}"));
        }
    }
    write(tree.path(), ".git/stream", &stream);
    let input = fs::File::open(tree.path().join(".git/stream")).expect("the stream");
    let import = Command::new("git").args(["fast-import", "--quiet"]).stdin(input).current_dir(tree).status();
    assert!(import.expect("git").success(), "git fast-import");
    git(tree.path(), "switch -q long");
}

/// A log in which one record in ten names a file, and a function in it.
fn naming_code(records: usize, other_files: usize) -> TempDir {
    let tree = repository(records, other_files, Fault::None);
    for number in (10..=records).step_by(10) {
        let file = number % other_files;
        let mention = format!("\nSee `f{file}` in `src/m{}/f{file}.rs`.\n", file / 100);
        let text = record(number, records, Fault::None) + &mention;
        write(tree.path(), &format!("docs/adr/{}", name(number, Fault::None)), &text);
    }
    git(tree.path(), "-c user.name=bench -c user.email=bench@example.com commit -qam mentions");
    tree
}

fn brief() {
    let tree = naming_code(1000, 1000);
    let check = (&tree, "adrgate check");
    compare("brief of a file / check", (&tree, "adrgate brief src/m1/f100.rs"), check);
    compare("search / check", (&tree, "adrgate search refund of an invoice"), check);
    let large = naming_code(10_000, 1000);
    for command in ["search refund of an invoice", "brief src/m1/f100.rs"] {
        let line = format!("adrgate {command}");
        compare(&format!("{command}, 10,000 / 1,000"), (&large, &line), (&tree, &line));
        peak_memory(&large, command);
    }
    let tool = r#""PostToolUse", "tool_name": "Edit", "tool_input": {"file_path": "#;
    for (label, event) in [
        ("start", r#""SessionStart""#.to_owned()),
        ("a task is set", r#""UserPromptSubmit", "prompt": "Retry the export of a refund""#.to_owned()),
        ("after an edit to code", format!(r#"{tool}"src/m1/f100.rs"}}"#)),
        ("after an edit to a record", format!(r#"{tool}"docs/adr/00007-choice-7.md"}}"#)),
        ("end of a turn", r#""Stop""#.to_owned()),
    ] {
        if label.ends_with("record") {
            write(tree.path(), "docs/adr/00007-choice-7.md", &(record(7, 1000, Fault::None) + "\nMore.\n"));
        }
        write(tree.path(), ".git/event", &format!(r#"{{"hook_event_name": {event}}}"#));
        compare(&format!("agent, {label} / check"), (&tree, "adrgate hook agent claude < .git/event"), check);
    }
}

/// A service with a log of its own stages code that cites nothing, with and without an import.
fn imports() {
    let central = repository(1000, 0, Fault::None);
    git(central.path(), "tag v1");
    let [plain, importing] = [false, true].map(|imports| {
        let tree = repository(20, 100, Fault::None);
        if imports {
            let address = central.path().display();
            write(tree.path(), ".adrgate.yml", &format!("imports: {{platform: {{git: '{address}', rev: v1}}}}\n"));
            git(tree.path(), "add -A");
            git(tree.path(), "-c user.name=bench -c user.email=bench@example.com commit -qm import");
            time((&tree, "adrgate sync"), ADRGATE);
        }
        write(tree.path(), "src/m0/f1.rs", "fn changed() {}\n");
        git(tree.path(), "add -A");
        tree
    });
    compare("hook, an import of 1,000 records / none", (&importing, HOOK), (&plain, HOOK));
}

/// The same short records as entries of one file, and as files.
fn one_file() {
    let entry = |number: usize, marks: &str| {
        let (word, earlier) = (WORDS[number % WORDS.len()], number.div_ceil(2));
        let prose = format!("The {word} follows ADR-{earlier:04}. ").repeat(20);
        format!("{marks} ADR-{number:04}: Choice {number}\n\n**Status:** Accepted\n\n**Decision:** {prose}\n\n")
    };
    let [file, folder] = [true, false].map(|is_one_file| {
        let tree = repository(0, 100, Fault::None);
        git(tree.path(), "rm -q docs/adr/README.md");
        if is_one_file {
            write(tree.path(), "DECISIONS.md", &(1..=3000).map(|number| entry(number, "##")).collect::<String>());
        } else {
            (1..=3000).for_each(|number| {
                write(tree.path(), &format!("docs/adr/{number:04}-choice-{number}.md"), &entry(number, "#"))
            });
        }
        git(tree.path(), "add -A");
        git(tree.path(), "-c user.name=bench -c user.email=bench@example.com commit -qm log");
        write(tree.path(), "src/m0/f1.rs", "fn changed() {}\n");
        git(tree.path(), "add -A");
        tree
    });
    for command in ["adrgate check", HOOK, "adrgate new Zed --dry-run"] {
        compare(&format!("{command}, 3,000 entries / files"), (&file, command), (&folder, command));
    }
}

/// History overwrites every named function, and then a folder goes.
fn audit() {
    let [small, large] = [100, 1000].map(|records| naming_code(records, 1000));
    for tree in [&small, &large] {
        lengthen(tree);
        git(tree.path(), "rm -qr src/m0");
    }
    let audit = (&small, "adrgate audit");
    compare("audit, 20,000 commits / git log --name-only", audit, (&small, "git log --name-only"));
    compare("audit, 1,000 records / 100 records", (&large, "adrgate audit"), audit);
}

fn branches() {
    let tree = repository(100, 0, Fault::None);
    lengthen(&tree);
    git(tree.path(), "pack-refs --all");
    compare(
        "new, 2,000 branches / git's ahead-behind",
        (&tree, "adrgate new Zed --dry-run"),
        (&tree, "git for-each-ref --format=%(ahead-behind:HEAD)"),
    );
}

/// Twenty checks of every kind, five of them assertions, which each record meets, and a view.
fn house() {
    let (plain, strict) = (repository(1000, 0, Fault::None), repository(1000, 0, Fault::None));
    let mut settings = String::from("logs:\n  - path: docs/adr\n    checks:\n");
    for (at, word) in ["TODO", "FIXME", "WIP"].iter().enumerate() {
        for check in [
            format!(r"name: text-{at}, forbid: '\b{word}\b'"),
            format!("name: title-{at}, field: title, match: '^.{{1,8{at}}}$'"),
            format!("name: options-{at}, section: Considered Options, match: '^[*-] ', min: 2, max: 1{at}"),
            format!("name: date-{at}, field: date, is: date, where: {{status: accepted}}"),
            format!("name: area-{at}, field: area, one-of: [web, {word}], optional: true"),
        ] {
            settings += &format!("      - {{{check}}}\n");
        }
    }
    for (at, assertion) in [
        "r.tags|unique|list|length == r.tags|length",
        "r.title|length < 200",
        "r.relations.supersedes|rejectattr('status', 'eq', 'superseded')|list == []",
        "r.source|findall('source:([^ ]+) ')|reject('path')|list == []",
        "not r.fields.review_by or r.fields.review_by > r.date",
    ]
    .iter()
    .enumerate()
    {
        settings += &format!("      - {{name: assert-{at}, assert: \"{assertion}\"}}\n");
    }
    settings += "    views:\n      - file: docs/all.md\n        template: |\n          {% for r in records %}\n          \
                 - [{{ r.id }}]({{ r.link }}): {{ r.title }}, {{ r.status }}\n          {% endfor %}\n";
    write(strict.path(), ".adrgate.yml", &settings);
    time((&strict, "adrgate index"), ADRGATE);
    compare("check, twenty checks and a view / check", (&strict, "adrgate check"), (&plain, "adrgate check"));
}

fn monorepo() {
    let tree = repository(300, 100_000, Fault::None);
    write(tree.path(), "src/m5/f501.rs", "fn changed() {}\n");
    git(tree.path(), "add src/m5");
    compare("hook, code only, 100,000 files / git diff --cached", (&tree, HOOK), (&tree, STAGED_NAMES));
    compare(
        "check --staged, 100,000 files / git diff --cached",
        (&tree, "adrgate check --staged"),
        (&tree, STAGED_NAMES),
    );
    compare(
        "check --citations, 100,000 files / git grep",
        (&tree, "adrgate check --citations"),
        (&tree, "git grep -nE ADR[-[:space:]][0-9]+"),
    );
}

/// A staged move of a folder of 5,000 files, which one record in ten names a file of.
fn moved() {
    let tree = naming_code(1000, 5000);
    git(tree.path(), "mv src lib");
    let check = (&tree, "adrgate check");
    compare("check --staged, 5,000 files moved / check", (&tree, "adrgate check --staged"), check);
    compare("git's listing of that move / check", (&tree, "git diff --cached --name-status"), check);
}

fn faulty() {
    for (label, fault) in [
        ("broken links", Fault::BrokenLinks),
        ("holders of one number", Fault::OneNumber),
        ("supersessions in a chain", Fault::OneChain),
    ] {
        let (small, large) = (repository(1000, 0, fault), repository(10_000, 0, fault));
        compare(&format!("check, 10,000 / 1,000 {label}"), (&large, "adrgate check"), (&small, "adrgate check"));
    }
}

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let groups: [(&str, fn()); 12] = [
        ("ordinary", ordinary),
        ("hook", hook),
        ("brief", brief),
        ("imports", imports),
        ("one-file", one_file),
        ("audit", audit),
        ("markups", markups),
        ("house", house),
        ("monorepo", monorepo),
        ("moved", moved),
        ("branches", branches),
        ("faulty", faulty),
    ];
    // `cargo test --all-targets` runs this too, without `--bench`.
    if std::env::args().any(|argument| argument == "--bench") {
        groups
            .iter()
            .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
            .for_each(|(_, run)| run());
    }
}
