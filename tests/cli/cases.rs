//! Plays the case files in `tests/cases`, whose form `script.rs` describes.
//!
//! Each second-level heading starts a case in a new repository. What stands above the first is played for every case.
//! `UPDATE_GENERATED=1` accepts what the commands do now, and `CASES=name` plays only the files with that in their name.

use std::path::Path;

use rayon::prelude::*;
use similar::TextDiff;

use crate::script::{self, Part};
use crate::support::{Repo, under_wine};

/// A case, or a whole file, that has these words and a reason is not played on the Windows build.
const NOT_UNDER_WINE: &str = "Not under Wine:";

/// The text above the first case, then each case.
fn sections(text: &str) -> Vec<String> {
    let mut sections = vec![String::new()];
    for part in script::parts(text) {
        match part {
            Part::Prose(line) if line.starts_with("## ") => sections.push(line.to_owned()),
            Part::Prose(line) => *sections.last_mut().unwrap() += line,
            Part::Fence { source, .. } => *sections.last_mut().unwrap() += &source,
        }
    }
    sections
}

fn play_file(text: &str) -> String {
    let sections = sections(text);
    let (shared, cases) = sections.split_first().unwrap();
    assert!(!cases.is_empty(), "a case file needs a `## ` heading:\n{shared}");
    let play = |case: &String| {
        if under_wine().is_some() && [shared, case].iter().any(|text| text.contains(NOT_UNDER_WINE)) {
            return (shared.clone(), case.clone());
        }
        let repo = Repo::new();
        let shared = script::play(&repo, shared, true);
        (shared, script::play(&repo, case, true))
    };
    let (shared, cases): (Vec<String>, Vec<String>) = cases.par_iter().map(play).unzip();
    shared[0].clone() + &cases.concat()
}

#[test]
fn each_case_does_what_it_shows() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let wanted = std::env::var("CASES").unwrap_or_default();
    let mut names: Vec<String> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| name.ends_with(".md") && name.contains(&wanted));
    assert!(!names.is_empty(), "no case file has `{wanted}` in its name");
    let mut differences = String::new();
    for name in names {
        let shown = script::read(&format!("tests/cases/{name}"));
        let played = play_file(&shown);
        if std::env::var_os("UPDATE_GENERATED").is_some() {
            std::fs::write(folder.join(&name), &played).unwrap();
        } else {
            differences += &TextDiff::from_lines(&shown, &played).unified_diff().header(&name, "now").to_string();
        }
    }
    assert!(differences.is_empty(), "{differences}\nIf that is right, run `UPDATE_GENERATED=1 cargo test cases`.");
}

#[test]
fn every_command_has_a_case() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let files = folder.read_dir().unwrap().filter_map(|entry| std::fs::read_to_string(entry.unwrap().path()).ok());
    let all: String = files.collect();
    for parent in ["", "hook "] {
        let help = Repo::without_git().ok(&format!("{parent}--help")).stdout;
        let listed = help.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        for name in listed.filter(|name| name.starts_with(char::is_lowercase) && *name != "help") {
            assert!(all.contains(&format!("adrgate {parent}{name}")), "no case runs `adrgate {parent}{name}`");
        }
    }
}

#[test]
fn each_command_opens_its_help_with_its_summary() {
    let repo = Repo::without_git();
    let help = repo.ok("--help").stdout;
    let listed = help.lines().filter_map(|line| line.strip_prefix("  ")?.split_once(' '));
    for (name, summary) in listed.filter(|(name, _)| name.starts_with(char::is_lowercase) && *name != "help") {
        let own = repo.ok(&format!("{name} -h")).stdout;
        assert_eq!(own.lines().next(), summary.trim().split(" [alias").next(), "{name}");
    }
}
