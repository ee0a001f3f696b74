//! Entry points for the fuzz targets and the property tests. Each reads arbitrary bytes as one kind of
//! file, and takes the result through the rules, every renderer and the edits, whose patches must be sound.

use crate::base::patch::Patch;
use crate::base::{Level, RuleId, Span};
use crate::check::{Comparison, Filter, Gate, Options};
use crate::command::extract::Extract;
use crate::command::new::{GivenText, Proposal, Request};
use crate::command::normalize::{self, Survey};
use crate::command::renumber::Renumber;
use crate::command::select::RecordQuery;
use crate::command::{Caller, Draft, NoRepository, Outcome, Signature, Stop, index, lifecycle};
use crate::document::State;
use crate::markup::{Block, Markup};
use crate::numbering::NO_OUTSIDE_NUMBERS;
use crate::report::{self, Appearance, Report};
use crate::rules::Mode;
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

/// Where the first byte has this bit, the input ends with prose that no edit has a reason to touch.
const WITH_PROSE: u8 = 0b0001_0000;
const PROSE: &str = "Nobody may lose these words.";

/// The first byte also chooses the profile.
fn exercise(path: &str, bytes: &[u8], edits: impl Fn(&Trial, Caller)) {
    let profiles = crate::config::profile::names();
    let Some((choice, bytes)) = bytes.split_first() else { return };
    let profile = profiles.get(usize::from(choice % 16)).copied();
    let gate = Gate::new(Options { profile, allow_empty: true, ..Options::default() });
    let ending = if choice & WITH_PROSE == 0 { String::new() } else { format!("\n\n## Remarks\n\n{PROSE}\n") };
    let mut after = log();
    after.put(path, &[bytes, ending.as_bytes()].concat());
    let comparison = Comparison { after, before: vec![log()], ..Comparison::default() };
    let Ok(run) = gate.run(&comparison, None) else { return };
    let everything = Filter { all: true, paths: Vec::new(), wants_edits: true, review_links: Some(String::new()) };
    let report = Report::new(&run, &everything);
    let (text, summary) = (report.text(Appearance::default()), report.summary.text(false));
    for output in [text + &summary, report::json::render(&report), report::github::render(&report, &summary)] {
        assert_printable(&output);
    }
    assert_printable(&report::graph::json(&run.after, &run.after.records.iter().collect::<Vec<_>>(), &|_| None));
    if choice & WITH_EDITS != WITH_EDITS {
        return;
    }
    let trial = Trial { gate: &gate, draft: gate.draft(run.after) };
    if let Some(repairs) = unless_stopped(gate.fix(comparison, None, &everything)) {
        assert!(
            repairs.tally.repaired > 0 || repairs.patch.changes.is_empty(),
            "files changed, but nothing was repaired"
        );
        trial.assert_no_new_error(trial.apply(&repairs.patch));
    }
    let signature =
        Signature { date: "2024-06-01".to_owned(), time: "120000".to_owned(), author: Some("A".to_owned()) };
    edits(&trial, Caller { cwd: "adr", signature: &signature, numbers: &NoRepository });
}

/// A work tree that edits are tried on, each from the same start.
struct Trial<'a> {
    gate: &'a Gate,
    draft: Draft<'a>,
}

impl Trial<'_> {
    fn edit<T>(&self, command: impl FnOnce(&mut Draft) -> Outcome<T>) {
        let mut draft = self.draft.clone();
        if let Some((patch, _)) = unless_stopped(command(&mut draft).and_then(|_| draft.finish(&[]))) {
            self.assert_no_new_error(self.apply(&patch));
        }
    }

    /// The files after `patch`, which must fit the text that was read and keep the prose.
    fn apply(&self, patch: &Patch) -> Snapshot {
        let start = &self.draft.snapshot;
        let mut files = start.clone();
        for change in &patch.changes {
            let was = change.from.as_ref().map(|from| start.bytes(from).expect("a changed file exists"));
            if let Some(from) = &change.from {
                files.remove(from);
            }
            assert!(files.entry(&change.to).is_none(), "{} would be overwritten", change.to);
            let Some(new) = &change.new else {
                files.put(&change.to, &was.expect("a change with no text is a move"));
                continue;
            };
            let old = change.old.as_ref();
            assert_eq!(old.map(|old| old.as_bytes()), was.as_deref(), "{} is not as it was read", change.to);
            assert!(old.is_none_or(|old| !old.contains(PROSE) || new.contains(PROSE)), "{} lost words", change.to);
            files.put(&change.to, new.as_bytes());
        }
        files
    }

    /// A command leaves numbers free for other branches, and does not answer for citations outside the log.
    fn assert_no_new_error(&self, after: Snapshot) {
        let comparison = Comparison { after, before: vec![self.draft.snapshot.clone()], ..Comparison::default() };
        let run = self.gate.run(&comparison, None).expect("the edited files can be checked");
        for finding in run.verdict.findings.iter().filter(|finding| !finding.is_old && finding.level == Level::Error) {
            let is_citation = finding.rule.map(|rule| rule.mode()) == Some(Mode::Citation);
            assert!(is_citation || finding.is(RuleId::NumberingGap), "an edit broke something: {}", finding.message);
        }
    }
}

/// A command may refuse any input, as long as it says why.
fn unless_stopped<T>(outcome: Outcome<T>) -> Option<T> {
    let (error, findings) = match outcome {
        Ok(done) => return Some(done),
        Err(Stop::Failed(error)) => (error, Vec::new()),
        Err(Stop::Refused(error, findings)) => (error, findings),
    };
    assert!(!error.message.is_empty(), "a command stopped without a reason");
    assert_printable(&report::text::error(&error, Appearance::default()));
    assert_printable(&report::text::findings(findings.iter(), Appearance::default()));
    None
}

fn assert_printable(output: &str) {
    assert!(!output.contains('\x1b'), "an escape character reached the output");
}

fn add_one(trial: &Trial, caller: Caller) {
    let content = GivenText { context: vec!["Why.".to_owned()], ..GivenText::default() };
    let request = Request::new("Four".to_owned(), State::Proposed, content);
    let old = RecordQuery { typed: "adr/0001-one.md".to_owned(), path: None, cwd: String::new() };
    let proposal = Proposal { request, supersedes: vec![old], amends: Vec::new(), profile: None };
    trial.edit(|draft| proposal.run(draft, caller));
    trial.edit(|draft| lifecycle::supersede(draft, SUBJECT, "adr/0001-one.md", caller.signature));
    trial.edit(|draft| {
        Renumber { path: SUBJECT, to: None, tips: &[], outside: &NO_OUTSIDE_NUMBERS, fork: None }.run(draft)
    });
}

/// Its patch is proved word by word instead of being checked, so it may leave errors for a person to correct.
fn restructure(mut draft: Draft) -> Outcome<Patch> {
    Survey::new(&draft, 3)?.run(&mut draft)?;
    Ok(draft.into_patch()?.0)
}

pub fn record(bytes: &[u8]) {
    exercise(SUBJECT, bytes, |trial, caller| {
        add_one(trial, caller);
        trial.edit(|draft| lifecycle::settle(draft, SUBJECT, State::Rejected, Some("No."), caller.signature));
        trial.edit(|draft| lifecycle::supersede(draft, "adr/0001-one.md", SUBJECT, caller.signature));
        if trial.gate.options.profile == Some(normalize::PROFILE)
            && let Some(patch) = unless_stopped(restructure(trial.draft.clone()))
        {
            trial.apply(&patch);
        }
    });
}

pub fn rst(bytes: &[u8]) {
    in_markup("adr/0004-four.rst", "adr/index.rst", bytes);
}

pub fn asciidoc(bytes: &[u8]) {
    in_markup("adr/0004-four.adoc", "adr/README.adoc", bytes);
}

/// The first byte says whether the rest is the record or the index.
fn in_markup(record: &str, front_page: &str, bytes: &[u8]) {
    let Some((role, bytes)) = bytes.split_first() else { return };
    assert_exact_spans(Markup::assumed(record), &String::from_utf8_lossy(bytes.get(1..).unwrap_or_default()));
    if role % 4 == 0 {
        return exercise(front_page, bytes, edit_index);
    }
    exercise(record, bytes, |trial, caller| {
        add_one(trial, caller);
        trial.edit(|draft| lifecycle::settle(draft, record, State::Rejected, Some("No."), caller.signature));
        trial.edit(|draft| lifecycle::supersede(draft, record, "adr/0001-one.md", caller.signature));
        trial.edit(|draft| lifecycle::supersede(draft, "adr/0001-one.md", record, caller.signature));
        trial.edit(|draft| {
            Renumber { path: record, to: Some(10), tips: &[], outside: &NO_OUTSIDE_NUMBERS, fork: None }.run(draft)
        });
    });
}

/// All that follows a reader slices the text by its spans, and searches its blocks as a sorted list.
fn assert_exact_spans(markup: Markup, text: &str) {
    let body = markup.syntax().parse(text, 0..text.len());
    let mut spans: Vec<Span> = body.blocks.iter().map(Block::span).collect();
    assert!(spans.is_sorted_by_key(|span| span.start), "the blocks are out of order");
    spans.extend(body.headlines.iter().map(|heading| heading.span.clone()));
    spans.extend(body.comments.iter().chain(&body.literals).cloned());
    spans.extend(body.links.iter().flat_map(|link| [&link.span, &link.label_span, &link.destination_span]).cloned());
    for passage in body.passages.iter().chain(body.fields.iter().map(|field| &field.value)) {
        spans.push(passage.span.clone());
        spans.extend(passage.runs.iter().flat_map(|run| [run.source.clone(), run.outer.clone()]));
    }
    for span in spans {
        assert!(text.get(span.clone()).is_some(), "{span:?} is no part of the text");
    }
}

pub fn index(bytes: &[u8]) {
    exercise("adr/README.md", bytes, edit_index);
}

fn edit_index(trial: &Trial, caller: Caller) {
    add_one(trial, caller);
    trial.edit(index::index);
}

pub fn plan(bytes: &[u8]) {
    exercise("plan.md", bytes, |trial, caller| {
        let extract = Extract { plan: "plan.md", story: Some("story"), architecture: Some("plan.md"), profile: None };
        trial.edit(|draft| extract.run(draft, caller));
    });
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::testing::seeded;

    /// The fuzzers' dictionary, whose entries are quoted and spell other bytes as `\xNN`.
    fn pieces() -> Vec<String> {
        let entries = include_str!("../.fuzz/pieces.dict").lines().filter(|line| line.starts_with('"'));
        let unescaped = entries
            .map(|entry| entry[1..entry.len() - 1].replace("\\x", "%").replace("\\\"", "\"").replace("\\\\", "\\"));
        unescaped.map(|entry| crate::log::links::decode(&entry).into_owned()).collect()
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn no_text_causes_a_panic_or_an_unsound_patch(target in 0..5, profile: u8, role: u8, parts in prop::collection::vec(prop::sample::select(pieces()), 0..40)) {
            let bytes = [&[profile | super::WITH_EDITS], parts.concat().as_bytes()].concat();
            let with_role = [&[role], &bytes[..]].concat();
            match target {
                0 => super::record(&bytes),
                1 => super::index(&bytes),
                2 => super::plan(&bytes),
                3 => super::rst(&with_role),
                _ => super::asciidoc(&with_role),
            }
        }
    }
}
