//! Eight branches leave one base, and land in random order by doing only what adrgate's messages say.
//!
//! `ADRGATE_SEEDS=0..200` runs more seeds, and `ADRGATE_SEEDS=7..8` repeats one.

use std::ops::Range;
use std::path::Path;

use serde_json::Value;

use crate::support::*;

const BRANCHES: usize = 8;
/// No step of a merge or rebase needs more commands than this.
const MAX_COMMANDS: usize = 8;
const TOOLS: [&str; 8] = ["alder", "birch", "cedar", "elm", "fir", "hazel", "larch", "maple"];
const PROSE: &str = "Ask in the channel before you add one.";

/// SplitMix64.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) % limit as u64) as usize
    }

    fn flip(&mut self) -> bool {
        self.below(2) == 0
    }
}

/// A record as it must be at the end.
struct Decision {
    title: String,
    status: &'static str,
    /// Text that its author wrote in it.
    words: String,
    successor: Option<String>,
}

struct Team {
    repo: Repo,
    dice: Dice,
    decisions: Vec<Decision>,
    /// How many citations were written. Each is `ADR-0007 «Title».`, and so says what it means.
    citations: usize,
    /// What `renumber` said to change once a rebase has applied it.
    chores: Vec<Chore>,
}

struct Chore {
    /// The end of the file's name, which stays when a record is renumbered.
    file: String,
    old: String,
    new: String,
}

impl Chore {
    /// Reads "… cite this record as ADR-0009; once they are, change these to ADR-0012:" and the lines under it.
    fn all_in(said: &str) -> Vec<Chore> {
        let Some((_, rest)) = said.split_once("cite this record as ") else { return Vec::new() };
        let (old, rest) = rest.split_once("; once they are, change these to ").unwrap();
        let (new, listed) = rest.split_once(":\n").unwrap();
        let mut chores = Vec::new();
        for (place, line) in listed.lines().filter_map(|line| line.split_once(": ")) {
            let name = place.split(':').next().unwrap().rsplit('/').next().unwrap();
            let file = name.trim_start_matches(|c: char| c.is_ascii_digit()).to_owned();
            chores.push(Chore { file, old: line.to_owned(), new: line.replace(old, new) });
        }
        chores
    }
}

impl Team {
    /// Each branch has one record of the base to itself, since two changes to one status are for people to settle.
    fn new(seed: u64) -> Team {
        let mut team =
            Team { repo: Repo::new(), dice: Dice(seed), decisions: Vec::new(), citations: 0, chores: Vec::new() };
        for (at, tool) in TOOLS.iter().enumerate() {
            let status = if at % 2 == 0 { "accepted" } else { "proposed" };
            team.repo.add_as(&format!("{:04}-use-{tool}", at + 1), status);
            let words = format!("We will Use {tool} from now on.");
            team.decisions.push(Decision { title: format!("Use {tool}"), status, words, successor: None });
        }
        let style = ["merge", "diff3", "zdiff3"][team.dice.below(3)];
        team.repo.git(&format!("config merge.conflictStyle {style}"));
        team.repo.git("config core.editor true");
        team.repo.write(README, format!("# Decisions\n\n{}\n{PROSE}\n", index(seed))).ok("check --fix");
        team.repo.commit();
        team.publish();
        team.repo.git("remote add origin .");
        team.repo.git("symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/main");
        team
    }

    fn publish(&self) {
        self.repo.git("update-ref refs/remotes/origin/main HEAD");
    }

    /// Gives the branch's last commit. No ref leads to it, as none does to a colleague's unpushed work.
    fn work(&mut self, branch: usize) -> String {
        self.repo.switch("--detach origin/main");
        let tool = TOOLS[branch];
        let is_open = self.decisions[branch].status == "proposed";
        let supersedes = !is_open && self.dice.below(3) > 0;
        let option = if supersedes { format!("--supersedes {}", branch + 1) } else { String::new() };
        let first = self.propose(&format!("Plant {tool}"), "It is time.", &option);
        self.cite(&format!("src/{tool}.py"), &first);
        self.maybe_commit();
        if supersedes || self.dice.flip() {
            self.accept(&first.title);
            self.maybe_commit();
        }
        if supersedes {
            self.decisions[branch].status = "superseded";
            self.decisions[branch].successor = Some(first.title.clone());
        }
        if is_open && self.dice.flip() {
            self.accept(&format!("Use {tool}"));
        }
        if self.dice.below(3) == 0 {
            let second = self.propose(&format!("Prune {tool}"), &format!("It follows {first}"), "");
            self.citations += 1;
            self.cite(&format!("src/{tool}_care.py"), &second);
        }
        self.repo.commit().git("rev-parse HEAD")
    }

    fn maybe_commit(&mut self) {
        if self.dice.flip() {
            self.repo.commit();
        }
    }

    fn propose(&mut self, title: &str, context: &str, options: &str) -> Citation {
        let words = format!("We {title} in spring.");
        let sections = format!("--context '{context}' --decision '{words}' --consequence 'To {title} takes years.'");
        let made = self.repo.ok(&format!("new '{title}' {sections} {options} --format json")).json();
        self.decisions.push(Decision { title: title.to_owned(), status: "proposed", words, successor: None });
        Citation { id: text(&made["records"][0]["id"]).to_owned(), title: title.to_owned() }
    }

    fn accept(&mut self, title: &str) {
        self.repo.ok(&format!("accept '{title}'"));
        self.decisions.iter_mut().find(|decision| decision.title == title).unwrap().status = "accepted";
    }

    fn cite(&mut self, path: &str, citation: &Citation) {
        self.repo.write(path, format!("# As decided in {citation}\n"));
        self.citations += 1;
    }

    fn land(&mut self, commit: &str) {
        self.repo.switch(&format!("-C work {commit}"));
        let (start, resume) = match self.dice.flip() {
            true => ("merge --no-edit origin/main", "merge --continue"),
            false => ("rebase origin/main", "rebase --continue"),
        };
        println!("git {start}");
        let mut step = self.repo.try_git(start);
        while step.code != Some(0) {
            assert!(step.stdout.contains("CONFLICT"), "{step}");
            self.do_chores();
            let options = if self.dice.flip() { "--base origin/main" } else { "" };
            self.obey(options);
            step = self.repo.stage().try_git(resume);
        }
        self.do_chores();
        assert!(self.chores.is_empty(), "a citation that was announced never came");
        self.obey("--base origin/main");
        self.repo.commit();
        self.publish();
    }

    fn do_chores(&mut self) {
        let repo = &self.repo;
        self.chores.retain(|chore| {
            let is_named = |path: &Path| path.to_string_lossy().ends_with(&chore.file);
            let holder = repo.files().into_iter().find(|(path, text)| is_named(path) && text.contains(&chore.old));
            let Some((path, _)) = holder else { return true };
            repo.replace(path.to_str().unwrap(), &chore.old, &chore.new);
            false
        });
    }

    /// Does what the check says until it passes.
    fn obey(&mut self, options: &str) {
        for _ in 0..MAX_COMMANDS {
            let check = self.repo.run(&format!("check --format json {options}"));
            if check.code == Some(0) {
                return;
            }
            let report = check.json();
            let Some(command) = self.advice(items(&report["findings"])) else {
                panic!("no message says what to run: {check}\n{}", self.repo.read(README));
            };
            let ran = self.repo.run(&command);
            println!("{ran}");
            self.chores.extend(Chore::all_in(&ran.stdout));
            assert!(ran.code == Some(0) || command.starts_with("check"), "{ran}");
        }
        panic!("the messages lead in a circle: {}", self.repo.run(&format!("check {options}")));
    }

    /// The command in the first error's help that has one. Nobody renumbers a record that has landed.
    fn advice(&self, findings: &[Value]) -> Option<String> {
        let errors = || findings.iter().filter(|finding| finding["level"] == "error");
        for error in errors() {
            let mut quoted = error["help"].as_str().unwrap_or("").split('`').skip(1).step_by(2);
            let Some(command) = quoted.find_map(|quoted| quoted.strip_prefix("adrgate ")) else { continue };
            if !command.starts_with("renumber") || !self.has_landed(text(&error["path"])) {
                return Some(command.to_owned());
            }
        }
        errors().any(|error| error["fixable"] == true).then(|| "check --fix".to_owned())
    }

    fn has_landed(&self, path: &str) -> bool {
        self.repo.try_git(&format!("cat-file -e origin/main:{path}")).code == Some(0)
    }

    fn verify(&self) {
        self.repo.finds("--citations", &[]);
        assert_eq!(self.repo.git("status --porcelain"), "");
        let listing = self.repo.ok("list --format json").json();
        let records = items(&listing["records"]);
        let find = |title: &str| records.iter().find(|record| record["title"] == title).expect(title);
        assert_eq!(records.len(), self.decisions.len());
        let index = self.repo.holds(README, PROSE).read(README);
        for decision in &self.decisions {
            let record = find(&decision.title);
            let path = text(&record["file"]);
            assert_eq!(record["status"], decision.status, "{path}");
            self.repo.holds(path, &decision.words);
            assert_eq!(index.matches(&format!("({})", &path["docs/adr/".len()..])).count(), 1, "{path}\n{index}");
            if let Some(successor) = &decision.successor {
                assert_eq!(items(&record["relations"]["superseded-by"]), [find(successor)["id"].clone()], "{path}");
            }
        }
        let mut citations = 0;
        for (path, content) in self.repo.files() {
            for citation in Citation::all_in(&content) {
                assert_eq!(find(&citation.title)["id"], citation.id, "{}: {citation}", path.display());
                citations += 1;
            }
        }
        assert_eq!(citations, self.citations);
        for list in index.split("\n## ") {
            let files: Vec<&str> =
                list.lines().filter_map(|line| line.split_once("](")).map(|(_, file)| file).collect();
            assert!(files.is_sorted() || files.iter().rev().is_sorted(), "{index}");
        }
    }
}

struct Citation {
    id: String,
    title: String,
}

impl Citation {
    fn all_in(content: &str) -> impl Iterator<Item = Citation> {
        content.lines().filter_map(|line| {
            let (before, title) = line.strip_suffix("».")?.rsplit_once(" «")?;
            Some(Citation { id: before.rsplit(' ').next()?.to_owned(), title: title.to_owned() })
        })
    }
}

impl std::fmt::Display for Citation {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} «{}».", self.id, self.title)
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not text: {value}"))
}

/// The base's index, in one of five forms.
fn index(seed: u64) -> String {
    const HEADER: &str = "| ADR | Title | Status |\n|---|---|---|\n";
    let link = |label: &str, at: usize| format!("[{label}]({:04}-use-{}.md)", at + 1, TOOLS[at]);
    let row = |at: usize| {
        let status = ["Accepted", "Proposed"][at % 2];
        format!("| {} | Use {} | {status} |\n", link(&format!("{:04}", at + 1), at), TOOLS[at])
    };
    let group = |first: usize| -> String {
        (first..BRANCHES).step_by(2).map(|at| format!("- {}\n", link(&format!("Use {}", TOOLS[at]), at))).collect()
    };
    match seed % 5 {
        0 => HEADER.to_owned() + &(0..BRANCHES).map(row).collect::<String>(),
        1 => format!("## Accepted\n\n{}\n## Proposed\n\n{}\n## Help\n", group(0), group(1)),
        2 => markers("ADR table"),
        3 => HEADER.to_owned() + &(0..BRANCHES).rev().map(row).collect::<String>(),
        _ => markers("current ADR records") + "\n## Superseded\n\n" + &markers("superseded ADR records"),
    }
}

fn simulate(seed: u64) {
    println!("seed {seed}");
    let mut team = Team::new(seed);
    let mut waiting: Vec<String> = (0..BRANCHES).map(|branch| team.work(branch)).collect();
    while !waiting.is_empty() {
        let next = waiting.swap_remove(team.dice.below(waiting.len()));
        team.land(&next);
    }
    team.verify();
}

fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("ADRGATE_SEEDS") else { return 0..3 };
    let (first, end) = range.split_once("..").expect("ADRGATE_SEEDS is a range, such as 0..200");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn eight_branches_land_with_a_clean_log_and_true_citations() {
    let failed: Vec<u64> = seeds().filter(|&seed| std::panic::catch_unwind(|| simulate(seed)).is_err()).collect();
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
}
