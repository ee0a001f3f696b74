//! The findings of a run, in each output format.

pub mod advice;
mod github;
mod gitlab;
pub mod graph;
mod json;
mod markdown;
mod sarif;
pub mod status;
mod summary;
pub mod text;

use clap::ValueEnum;
use foldhash::HashMap;

pub use markdown::job_summary;
pub use summary::Summary;

use crate::base::{Level, paths};
use crate::check::Run;
use crate::finding::Finding;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, ValueEnum)]
pub enum Format {
    /// In the style of rustc
    #[default]
    Text,
    /// One line for each finding
    Short,
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
    /// A GitLab Code Quality report
    Gitlab,
}

/// What to report of a run.
#[derive(Debug, Clone, Default)]
pub struct Filter {
    /// Whether old findings are reported, and count.
    pub all: bool,
    /// If any are given, only findings in or below these paths.
    pub paths: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Style {
    pub colour: bool,
    pub verbose: bool,
}

pub struct Report {
    /// New and old. SARIF holds them all; see [`Report::shown`] for the other formats.
    findings: Vec<Finding>,
    shows_old: bool,
    pub summary: Summary,
}

impl Report {
    pub fn new(run: &Run, filter: &Filter) -> Report {
        let is_wanted = |finding: &&Finding| {
            filter.paths.is_empty() || filter.paths.iter().any(|path| paths::is_within(&finding.place.path, path))
        };
        let findings: Vec<Finding> = run.verdict.findings.iter().filter(is_wanted).cloned().collect();
        let mut report = Report { findings, shows_old: filter.all, summary: Summary::of(run) };
        let count =
            |is_counted: &dyn Fn(&Finding) -> bool| report.shown().filter(|finding| is_counted(finding)).count();
        report.summary = Summary {
            errors: count(&|finding| finding.level == Level::Error),
            warnings: count(&|finding| finding.level == Level::Warning),
            fixable: count(&|finding| finding.fix.is_some()),
            existing: report.findings.iter().filter(|finding| finding.is_old).count(),
            allowed: run.verdict.allowed.iter().filter(is_wanted).count(),
            shows_old: filter.all,
            ..report.summary.clone()
        };
        report
    }

    /// After `--fix`, a repair that is still on offer was turned down because it would have broken something.
    pub fn with_repairs_declined(mut self) -> Report {
        self.findings
            .iter_mut()
            .filter(|finding| self.shows_old || !finding.is_old)
            .for_each(|finding| finding.fix = None);
        self.summary.fixable = 0;
        self
    }

    pub fn shown(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| self.shows_old || !finding.is_old)
    }

    pub fn fails(&self, deny_warnings: bool) -> bool {
        self.summary.errors > 0 || deny_warnings && self.summary.warnings > 0
    }

    /// What goes to standard output, and what goes to standard error.
    pub fn render(&self, format: Format, style: Style) -> (String, String) {
        let summary = self.summary.text(style.verbose);
        match format {
            Format::Text => (text::findings(self.shown(), style) + &summary, String::new()),
            Format::Short => (self.shown().map(text::short).chain([summary]).collect(), String::new()),
            Format::Json => (json::render(self), if style.verbose { summary } else { String::new() }),
            Format::Sarif => (sarif::render(self), summary),
            Format::Github => (github::render(self, &summary), String::new()),
            Format::Gitlab => (gitlab::render(self), summary),
        }
    }
}

/// Pairs each finding with a hash that survives edits around it.
fn fingerprinted<'a>(findings: impl Iterator<Item = &'a Finding>) -> impl Iterator<Item = (&'a Finding, String)> {
    let mut repeats: HashMap<u64, usize> = HashMap::default();
    findings.map(move |finding| {
        // FNV-1a, because the standard hasher may change between Rust releases.
        let parts = [finding.rule_name(), "\0", &finding.place.path, "\0", &finding.identity.detail];
        let hash = parts
            .iter()
            .flat_map(|part| part.bytes())
            .fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        (finding, format!("{hash:016x}:{}", repeats.entry(hash).and_modify(|count| *count += 1).or_insert(1)))
    })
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

/// Pretty JSON with a final newline.
pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}
