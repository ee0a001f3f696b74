//! Entry points for the fuzz targets and the property tests. Each reads arbitrary bytes as one kind of
//! file, and takes the result through the rules, every renderer and the edits.

use crate::command::extract::Plan;
use crate::command::new::{Author, Content, Request};
use crate::command::normalize::{self, Survey};
use crate::command::renumber::Renumber;
use crate::command::{Draft, Signature, Stop, fix, index, lifecycle};
use crate::document::State;
use crate::engine::comparison::Comparison;
use crate::engine::gate::{Gate, Options};
use crate::report::{self, Filter, Format, Report, Style};
use crate::snapshot::Snapshot;

const SUBJECT: &str = "adr/0003-three.md";

/// Handing each input to another thread would cost more than reading it.
#[cfg(fuzzing)]
pub fn use_one_thread() {
    let _ = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global();
}

fn log() -> Snapshot {
    let mut snapshot = Snapshot::default();
    snapshot
        .put("adr/0001-one.md", b"# 1. One\n\nStatus: Accepted\n\n## Context\n\nSee [three](0003-three.md#context).\n");
    snapshot.put("adr/0002-two.md", b"---\nstatus: proposed\ndate: 2024-05-01\n---\n# Two\n");
    snapshot.put(SUBJECT, b"# ADR-003: Three\n\nStatus: Accepted\n\n## Context\n\nWhy.\n");
    snapshot
}

/// The edits cost ten times as much as the check, so they run only where the first byte has these bits.
const WITH_EDITS: u8 = 0b1110_0000;

/// The first byte also chooses the profile.
fn exercise(path: &str, bytes: &[u8], edits: impl Fn(&Draft, Author)) {
    let profiles = crate::config::profile::names();
    let Some((choice, bytes)) = bytes.split_first() else { return };
    let gate = Gate::new(Options { profile: profiles.get(usize::from(choice % 16)).copied(), ..Options::default() });
    let mut after = log();
    after.put(path, bytes);
    let Ok(run) = gate.run(&Comparison { after, before: vec![log()], ..Comparison::default() }, None) else { return };
    let report = Report::new(&run, &Filter { all: true, paths: Vec::new() });
    for format in [Format::Text, Format::Json, Format::Github] {
        let (out, _) = report.render(format, Style::default());
        assert!(!out.contains('\x1b'), "an escape character reached the output");
    }
    report::graph::json(&run.after, &|_| None);
    if choice & WITH_EDITS != WITH_EDITS {
        return;
    }
    let findings = report.shown().cloned().collect();
    let draft = gate.draft(run.after);
    let _ = fix::fix(&mut draft.clone(), findings, |_| Ok(Vec::new()));
    let signature = Signature { date: "2024-06-01".to_owned(), author: Some("A".to_owned()) };
    edits(&draft, Author { dir: "adr", cwd: "", tips: &[], signature: &signature });
}

fn add_one(draft: &Draft, author: Author) {
    let content = Content { context: vec!["Why.".to_owned()], ..Content::default() };
    let request = Request { title: "Four".to_owned(), state: State::Proposed, content, keys: Vec::new() };
    let _ = author.propose(&mut draft.clone(), &request, &["adr/0001-one.md".to_owned()]);
    let _ = lifecycle::supersede(&mut draft.clone(), SUBJECT, "adr/0001-one.md", author.signature);
    let _ = Renumber { path: SUBJECT, to: None, tips: &[], fork: None }.run(&mut draft.clone());
}

pub fn record(bytes: &[u8]) {
    exercise(SUBJECT, bytes, |draft, author| {
        add_one(draft, author);
        let _ = lifecycle::settle(&mut draft.clone(), SUBJECT, State::Rejected, Some("No."), author.signature);
        let _ = lifecycle::supersede(&mut draft.clone(), "adr/0001-one.md", SUBJECT, author.signature);
        if draft.loader.scope.profile == Some(normalize::PROFILE) {
            let _ = Survey::new(draft, 3).map(|survey| survey.run(&mut draft.clone()));
        }
    });
}

pub fn index(bytes: &[u8]) {
    exercise("adr/README.md", bytes, |draft, author| {
        add_one(draft, author);
        let _ = index::index(&mut draft.clone());
    });
}

pub fn plan(bytes: &[u8]) {
    exercise("plan.md", bytes, |draft, author| match Plan::read(draft, "plan.md") {
        Ok(plan) => drop(plan.extract(&mut draft.clone(), author, "story", Some("plan.md"))),
        Err(Stop::Refused(_, findings)) => drop(report::text::findings(findings.iter(), Style::default())),
        Err(_) => {}
    });
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::testing::seeded;

    /// The fuzzers' dictionary, whose entries are quoted and spell other bytes as `\xNN`.
    fn pieces() -> Vec<String> {
        let entries = include_str!("../.fuzz/markdown.dict").lines().filter(|line| line.starts_with('"'));
        let unescaped = entries
            .map(|entry| entry[1..entry.len() - 1].replace("\\x", "%").replace("\\\"", "\"").replace("\\\\", "\\"));
        unescaped.map(|entry| crate::log::links::decode(&entry).into_owned()).collect()
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn no_text_makes_a_reader_or_a_renderer_panic(profile: u8, parts in prop::collection::vec(prop::sample::select(pieces()), 0..40)) {
            let bytes = [&[profile | super::WITH_EDITS], parts.concat().as_bytes()].concat();
            super::record(&bytes);
            super::index(&bytes);
            super::plan(&bytes);
        }
    }
}
