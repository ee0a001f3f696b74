//! The findings of a run, in each output format.

pub mod advice;
pub mod audit;
pub mod brief;
mod edits;
pub mod github;
pub mod gitlab;
pub mod graph;
pub mod json;
pub mod list;
pub mod markdown;
pub mod sarif;
pub mod search;
pub mod show;
pub mod status;
mod summary;
pub mod text;
pub mod written;

use std::collections::BTreeMap;

use foldhash::HashMap;

use self::markdown::Review;
use crate::base::Level;
use crate::base::phrasing::{excerpt, printable};
use crate::base::text::stable_hash;
use crate::check::{Filter, Gate, RecordChange, Run};
use crate::command::fix::{Refusal, Tally};
use crate::finding::{Finding, FindingKey};

pub use summary::Summary;

/// How text for people is printed.
#[derive(Debug, Clone, Copy, Default)]
pub struct Appearance {
    pub colour: bool,
    pub verbose: bool,
}

pub struct Report {
    /// The new and the old findings. SARIF holds them all; see [`Report::shown`] for the other formats.
    findings: Vec<Finding>,
    /// The findings that would be shown, had nothing allowed them.
    waived: Vec<Finding>,
    changes: Vec<RecordChange>,
    review: Review,
    pub summary: Summary,
}

impl Report {
    pub fn new(run: &Run, filter: &Filter) -> Report {
        let is_wanted = |finding: &&Finding| filter.covers(&finding.place.path);
        let findings: Vec<Finding> = run.verdict.findings.iter().filter(is_wanted).cloned().collect();
        let allowed = run.verdict.allowed.iter().filter(is_wanted);
        let mut waived: Vec<Finding> =
            allowed.filter(|finding| !finding.is_bystander && (filter.all || !finding.is_old)).cloned().collect();
        waived.sort_by(|a, b| (&a.place.path, a.place.span.start).cmp(&(&b.place.path, b.place.span.start)));
        // `--fix` leaves what is waived alone.
        waived.iter_mut().for_each(|finding| finding.fix = None);
        let changes: Vec<RecordChange> =
            run.changes.iter().filter(|change| filter.covers(&change.file)).cloned().collect();
        let review = filter.review_links.as_ref().map(|links| Review::of(run, &changes, links)).unwrap_or_default();
        let shown = || findings.iter().filter(|finding| filter.shows(finding));
        let summary = Summary {
            errors: shown().filter(|finding| finding.level == Level::Error).count(),
            warnings: shown().filter(|finding| finding.level == Level::Warning).count(),
            fixable: shown().filter(|finding| finding.fix.is_some()).count(),
            existing: findings.iter().filter(|finding| finding.is_old).count(),
            allowed: run.verdict.allowed.iter().filter(is_wanted).count(),
            shows_old: filter.all,
            hidden: hidden(&waived).map(|finding| finding.full_name().into_owned()).collect(),
            ..Summary::of(run)
        };
        Report { findings, waived, changes, review, summary }
    }

    /// As [`Report::new`], but the repairs are tried in memory, so that none is offered that `--fix` refuses.
    pub fn with_tried_repairs(gate: &Gate, run: &Run, filter: &Filter) -> Report {
        let mut report = Report::new(run, filter);
        let fixer = gate.rehearse(run, filter);
        if let Some(fixer) = &fixer {
            report = report.withdraw_repairs(|finding| fixer.tally.refusal_of(finding).map(why_not_repaired));
        }
        if filter.wants_edits {
            let draft = fixer.filter(|fixer| fixer.has_follow_ups).map(|fixer| fixer.draft);
            edits::make_exact(&mut report, &run.after.snapshot, draft.as_ref());
        }
        report
    }

    /// After `--fix`, no repair is on offer any more.
    pub fn with_repairs_declined(self, tally: &Tally) -> Report {
        self.withdraw_repairs(|finding| Some(why_not_repaired(tally.refusal_of(finding).unwrap_or(&Refusal::NoCure))))
    }

    fn withdraw_repairs(mut self, reason: impl Fn(&Finding) -> Option<String>) -> Report {
        let shows_old = self.summary.shows_old;
        for finding in self.findings.iter_mut().filter(|finding| shows_old || !finding.is_old) {
            if finding.fix.is_some()
                && let Some(reason) = reason(finding)
            {
                let gap = if finding.note.is_empty() { "" } else { "\n" };
                finding.note = format!("{}{gap}{reason}", finding.note);
                finding.fix = None;
                self.summary.fixable -= 1;
            }
        }
        self
    }

    /// Leaves out the changes to the decisions, so that a commit hook prints one line if it finds nothing.
    pub fn without_changes(self) -> Report {
        Report { changes: Vec::new(), ..self }
    }

    pub fn shown(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| self.summary.shows_old || !finding.is_old)
    }

    pub fn fails(&self, deny_warnings: bool) -> bool {
        self.summary.errors > 0 || deny_warnings && self.shown().any(|finding| !finding.is_excused)
    }

    /// What the change did to the decisions, and then the findings in the style of rustc.
    pub fn text(&self, appearance: Appearance) -> String {
        let changes = text::changes(&self.changes, appearance);
        let findings = text::findings(self.shown(), appearance);
        let gap = if changes.is_empty() || findings.is_empty() { "" } else { "\n" };
        changes + gap + &findings + &text::hidden(hidden(&self.waived), appearance)
    }
}

/// The waived findings that the change itself hides, by its edit to the settings or the baseline.
fn hidden(waived: &[Finding]) -> impl Iterator<Item = &Finding> {
    waived.iter().filter(|finding| finding.is_hidden_by_change)
}

fn why_not_repaired(refusal: &Refusal) -> String {
    let Refusal::Introduces { finding: error, is_alone } = refusal else {
        return "`--fix` leaves this, because its repair does not settle it".to_owned();
    };
    if error.rule.is_none() {
        return format!("`--fix` leaves this, because {}", error.message);
    }
    let cause = if *is_alone { "its repair" } else { "its repair or one tried with it" };
    let (rule, path) = (error.full_name(), &error.place.path);
    format!("`--fix` leaves this, because {cause} would introduce `{rule}` in {path}: {}", error.message)
}

/// Pairs each finding with a hash of its key, and its number among the findings that share that key.
pub fn fingerprinted<'a>(findings: impl Iterator<Item = &'a Finding>) -> impl Iterator<Item = (&'a Finding, String)> {
    let mut repeats: HashMap<&FindingKey, usize> = HashMap::default();
    findings.map(move |finding| {
        let number = repeats.entry(&finding.key).and_modify(|count| *count += 1).or_insert(1);
        (finding, format!("{}:{number}", stable_hash(&finding.key.0)))
    })
}

/// One end of a change of state, for people.
fn state_in_words(name: Option<&str>) -> &str {
    match name {
        None => "without a status",
        Some("other") => "in an unknown state",
        Some(name) => name,
    }
}

/// The message with its label, for formats that quote no source.
fn labelled(finding: &Finding) -> String {
    if finding.label.is_empty() { finding.message.clone() } else { format!("{}: {}", finding.message, finding.label) }
}

/// The message with its note and help, for formats that have one text for a finding.
fn full_message(finding: &Finding) -> String {
    let parts = [("", &labelled(finding)), ("note: ", &finding.note), ("help: ", &finding.help)];
    let lines: Vec<String> =
        parts.iter().filter(|(_, text)| !text.is_empty()).map(|(lead, text)| format!("{lead}{text}")).collect();
    lines.join("\n")
}

/// A record's title, made fit for a message.
fn short_title(title: Option<&str>) -> String {
    excerpt(title.unwrap_or("untitled"))
}

/// How often each key occurs.
fn tally<K: Ord>(keys: impl Iterator<Item = K>) -> BTreeMap<K, usize> {
    let mut counts = BTreeMap::new();
    for key in keys {
        *counts.entry(key).or_default() += 1;
    }
    counts
}

/// Each line made [`printable`], and ended.
pub fn printable_lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    lines.into_iter().map(|line| printable(line.as_ref()) + "\n").collect()
}

/// Pretty JSON with a final newline.
pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}
