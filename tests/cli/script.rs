//! Plays a Markdown text against a temporary repository. The manual's examples and the case files are both such texts.
//!
//! - A fence such as `` ```markdown file=adr/0001-x.md `` writes a file.
//! - A `console` fence is a session: each `$ command`, all that it prints, and `[exit N]` unless that is 0.
//! - A `diff` fence under a session shows what adrgate changed in the tree.
//! - A line `Given [words](given/name.md).` plays that file first.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use regex_automata::meta::Regex;
use similar::TextDiff;

use crate::support::Repo;

type Tree = BTreeMap<PathBuf, String>;

pub enum Part<'a> {
    Prose(&'a str),
    Fence { info: &'a str, content: String, source: String },
}

/// Cuts `text` into its fences and the lines between them.
pub fn parts(text: &str) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    let mut lines = text.split_inclusive('\n');
    while let Some(line) = lines.next() {
        let info = line.trim_start_matches('`');
        let marks = &line[..line.len() - info.len()];
        if marks.len() < 3 {
            parts.push(Part::Prose(line));
            continue;
        }
        let content: String = lines.by_ref().take_while(|line| line.trim_end() != marks).collect();
        let source = format!("{line}{content}{marks}\n");
        parts.push(Part::Fence { info: info.trim(), content, source });
    }
    parts
}

/// Writes the files that `text` shows, and gives their paths.
pub fn write_files(repo: &Repo, text: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for part in parts(text) {
        if let Part::Fence { info, content, .. } = part
            && let Some((_, path)) = info.split_once(" file=")
        {
            repo.write(path, content);
            paths.push(path.to_owned());
        }
    }
    paths
}

/// Plays `text`, and gives it back as it should read. The manual leaves the diffs out.
pub fn play(repo: &Repo, text: &str, shows_diffs: bool) -> String {
    let mut played = String::new();
    for part in parts(text) {
        match part {
            Part::Prose(line) => {
                if let Some((_, link)) = line.split_once("](given/") {
                    let name = link.trim_end().trim_end_matches(['.', ')']);
                    play(repo, &read(&format!("tests/cases/given/{name}")), false);
                }
                played += line;
            }
            Part::Fence { info: "console", content, .. } => {
                let (transcript, diff) = run_session(repo, &content);
                played += &fence("console", &transcript);
                if shows_diffs && !diff.is_empty() {
                    played += &format!("\n{}", fence("diff", &diff));
                }
            }
            // It has just been worked out again, along with the blank line above it.
            Part::Fence { info: "diff", .. } if shows_diffs => drop(played.pop()),
            Part::Fence { source, .. } => {
                write_files(repo, &source);
                played += &source;
            }
        }
    }
    played
}

/// A file of this project.
pub fn read(path: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    std::fs::read_to_string(&path).unwrap_or_else(|cause| panic!("{}: {cause}", path.display())).replace("\r\n", "\n")
}

/// Runs each command of `session`. Gives the transcript, and what adrgate changed.
fn run_session(repo: &Repo, session: &str) -> (String, String) {
    let (mut transcript, mut diff) = (String::new(), String::new());
    let mut lines = session.split_inclusive('\n');
    while let Some(line) = lines.next() {
        let Some(mut command) = line.strip_prefix("$ ").map(str::to_owned) else { continue };
        while command.ends_with("\\\n") {
            command.extend(lines.next());
        }
        let before = repo.files();
        let output = repo.command("sh", "-c").arg(format!("exec 2>&1; {command}")).output().unwrap();
        let printed = without_root(&String::from_utf8_lossy(&output.stdout), &repo.root);
        transcript += &format!("$ {command}{}", visible(&without_file_times(&printed)));
        if !output.status.success() {
            transcript += &format!("[exit {}]\n", output.status.code().unwrap_or(-1));
        }
        if command.contains("adrgate ") {
            diff += &visible(&tree_diff(&before, &repo.files()));
        }
    }
    (transcript, diff)
}

/// Under Wine the root is on drive Z, and a path that starts there is written with backslashes.
fn without_root(text: &str, root: &Path) -> String {
    let root = root.display().to_string();
    let text = text.replace(&format!("Z:{}", root.replace('/', "\\")), "[ROOT]").replace(&root, "[ROOT]");
    let path = Regex::new(r"\[ROOT\]\S*").unwrap();
    let paths = path.find_iter(&text).map(|found| &text[found.range()]);
    paths.fold(text.clone(), |masked, path| masked.replacen(path, &path.replace('\\', "/"), 1))
}

/// `graph` gives the time at which each file was written.
fn without_file_times(text: &str) -> String {
    let time = Regex::new(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ").unwrap();
    time.find_iter(text).fold(text.to_owned(), |masked, found| masked.replace(&text[found.range()], "[TIME]"))
}

/// Shows a CR, which an editor or git could otherwise take out of the case.
fn visible(text: &str) -> String {
    let end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    text.replace('\r', "␍") + end
}

fn tree_diff(before: &Tree, after: &Tree) -> String {
    let name = |path: &PathBuf| path.display().to_string().replace('\\', "/");
    let mut diff = String::new();
    let paths: BTreeSet<&PathBuf> = before.keys().chain(after.keys()).collect();
    for path in paths {
        match (before.get(path), after.get(path)) {
            (old, Some(new)) if old != Some(new) => {
                let old_name = old.map_or("/dev/null".to_owned(), |_| name(path));
                let lines = TextDiff::from_lines(old.map_or("", String::as_str), new.as_str());
                diff += &lines.unified_diff().context_radius(1).header(&old_name, &name(path)).to_string();
            }
            (Some(_), None) => diff += &format!("--- {}\n+++ /dev/null\n", name(path)),
            _ => {}
        }
    }
    diff
}

fn fence(info: &str, content: &str) -> String {
    let marks = if content.contains("```") { "````" } else { "```" };
    format!("{marks}{info}\n{content}{marks}\n")
}
