//! Arguments that several commands share.

use std::path::PathBuf;

use clap::ValueEnum;
use clap::builder::PossibleValuesParser;
use jiff::civil::Date;

use super::{Exit, Terminal};
use crate::base::{Error, Result};
use crate::check::{Comparison, Filter, Gate, Options, Selection};
use crate::config::{Waiver, Waivers, profile};
use crate::document::date;
use crate::load::Side;
use crate::report::{Report, github, gitlab, json, markdown, sarif, text};
use crate::snapshot::Workspace;
use crate::write;

const ALLOW_VARIABLE: &str = "ADRGATE_ALLOW";

/// Leaves what was loaded for the process's end to free, which would otherwise be a tenth of a run.
pub fn skip_drop<T>(loaded: T) {
    std::mem::forget(loaded);
}

#[derive(clap::Args)]
#[command(next_help_heading = "Logs")]
pub struct LogArgs {
    /// A log's folder, instead of those that are found or configured (repeatable)
    #[arg(long, value_name = "DIR")]
    pub log: Vec<PathBuf>,
    /// The house style of every log
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(profile::names()))]
    pub profile: Option<String>,
}

impl LogArgs {
    pub fn options(&self, workspace: &Workspace) -> Result<Options> {
        Options::for_logs(workspace, &self.log, self.profile.as_deref())
    }
}

// One side to read.
#[derive(clap::Args)]
pub struct SideArgs {
    /// Read this commit instead of the work tree
    #[arg(long, value_name = "REV")]
    pub head: Option<String>,
    /// Pass where there is no log, instead of exiting with 2
    #[arg(long)]
    allow_empty: bool,
    #[command(flatten)]
    logs: LogArgs,
}

impl SideArgs {
    pub fn gate(&self, workspace: &Workspace) -> Result<Gate> {
        Ok(Gate::new(Options { allow_empty: self.allow_empty, ..self.logs.options(workspace)? }))
    }

    pub fn open(&self, workspace: &Workspace) -> Result<(Gate, Comparison)> {
        let selection = Selection { head: self.head.clone(), ..Selection::default() };
        Ok((self.gate(workspace)?, Comparison::select(workspace, &selection)?))
    }

    pub fn load(&self, workspace: &Workspace) -> Result<Side> {
        let (gate, comparison) = self.open(workspace)?;
        gate.side_with_records(comparison.after)
    }
}

/// The rules that `--allow` and the environment waive.
pub fn waivers(flags: &[Waiver]) -> Result<Waivers> {
    let listed = std::env::var(ALLOW_VARIABLE).unwrap_or_default();
    let parse = |name: &str| {
        Waiver::parse(name)
            .map_err(|help| Error::new(format!("{ALLOW_VARIABLE} names `{name}`, which is not a rule")).help(help))
    };
    let names =
        listed.split([',', ' ']).filter(|name| !name.is_empty()).map(parse).chain(flags.iter().cloned().map(Ok));
    names.collect::<Result<_>>().map(Waivers)
}

pub fn parse_date(text: &str) -> std::result::Result<Date, String> {
    let iso = date::find_iso(text).filter(|iso| *iso == text);
    iso.and_then(|iso| iso.parse().ok()).ok_or_else(|| "write a real date as YYYY-MM-DD".to_owned())
}

/// An environment variable that is set and not empty.
pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// What the address of a file opens with on the forge that runs this job. Elsewhere, links start at the root.
pub fn file_links() -> String {
    let github = || {
        let (server, repository) = (variable("GITHUB_SERVER_URL")?, variable("GITHUB_REPOSITORY")?);
        Some(format!("{server}/{repository}/blob/{}/", variable("GITHUB_SHA")?))
    };
    let gitlab = || Some(format!("{}/-/blob/{}/", variable("CI_PROJECT_URL")?, variable("CI_COMMIT_SHA")?));
    github().or_else(gitlab).unwrap_or_default()
}

#[derive(Clone, Copy, PartialEq, Eq, Default, ValueEnum)]
pub enum FindingFormat {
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
    /// A summary for reviewers
    Markdown,
}

impl FindingFormat {
    /// Whether other messages may share standard output with this format.
    pub fn is_for_people(self) -> bool {
        matches!(self, FindingFormat::Text | FindingFormat::Short)
    }
}

// How the gate judges, wherever it is run from.
#[derive(clap::Args)]
pub struct GateArgs {
    /// Report old findings too, and count them for the exit code
    #[arg(long, help_heading = "Strictness")]
    all: bool,
    /// Fail on warnings as well as on errors
    #[arg(long, help_heading = "Strictness")]
    deny_warnings: bool,
    /// Let a rule's findings through for this run (repeatable; also ADRGATE_ALLOW=rule,rule)
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = Waiver::parse, help_heading = "Strictness")]
    allow: Vec<Waiver>,
    /// The day that `max-age` counts from, as YYYY-MM-DD [default: today]
    #[arg(long, value_parser = parse_date, help_heading = "Strictness")]
    date: Option<Date>,
    /// Judge by the before side's settings and waivers, so that a change cannot loosen its own gate
    #[arg(long, help_heading = "Strictness")]
    pub trusted_config: bool,
    /// Scan all tracked text for citations of records, not only what changed
    #[arg(long, help_heading = "Strictness")]
    citations: bool,
    /// Pass where there is no log, instead of exiting with 2
    #[arg(long, help_heading = "Strictness")]
    allow_empty: bool,
    #[command(flatten)]
    logs: LogArgs,
    /// How to print the findings [default: text]
    #[arg(long, value_enum, help_heading = "Output")]
    pub format: Option<FindingFormat>,
    /// Also write SARIF to this file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    sarif: Option<PathBuf>,
    /// Show every finding, each log's profile and habits, and the documents that are not records
    #[arg(short, long, help_heading = "Output")]
    verbose: bool,
}

impl GateArgs {
    pub fn gate(&self, workspace: &Workspace) -> Result<Gate> {
        let GateArgs { date, allow_empty, trusted_config, citations, .. } = *self;
        let (allow, logs) = (waivers(&self.allow)?, self.logs.options(workspace)?);
        Ok(Gate::new(Options { allow, date, allow_empty, trusted_config, citations, ..logs }))
    }

    pub fn filter(&self) -> Filter {
        let wants_edits =
            self.sarif.is_some() || matches!(self.format, Some(FindingFormat::Json | FindingFormat::Sarif));
        let review_links = (self.format == Some(FindingFormat::Markdown)).then(file_links);
        Filter { all: self.all, paths: Vec::new(), wants_edits, review_links }
    }

    /// Whether a hook that finds nothing prints nothing. It does unless some output was asked for.
    pub fn may_be_silent(&self) -> bool {
        self.format.is_none() && self.sarif.is_none() && !self.verbose
    }

    pub fn publish_from_hook(&self, report: &Report, terminal: &Terminal) -> Result<Exit> {
        if self.may_be_silent() && report.summary.has_nothing_to_say() {
            return Ok(Exit::Pass);
        }
        self.publish(report, terminal)
    }

    pub fn publish(&self, report: &Report, terminal: &Terminal) -> Result<Exit> {
        let (format, appearance) = (self.format.unwrap_or_default(), terminal.appearance(self.verbose));
        if let Some(path) = &self.sarif {
            write::report(path, &sarif::render(report))?;
        }
        let summary = report.summary.text(self.verbose);
        // The summary goes to standard error where the format has no room for it.
        let (output, aside) = match format {
            FindingFormat::Text => (report.text(appearance) + &summary, String::new()),
            FindingFormat::Short => (text::short_findings(report.shown()) + &summary, String::new()),
            FindingFormat::Json => (json::render(report), if self.verbose { summary } else { String::new() }),
            FindingFormat::Sarif => (sarif::render(report), summary),
            FindingFormat::Github => (github::render(report, &summary), String::new()),
            FindingFormat::Gitlab => (gitlab::render(report), summary),
            FindingFormat::Markdown => (markdown::as_comment(report.job_summary()), String::new()),
        };
        terminal.print_as(&output, !format.is_for_people())?;
        terminal.tell(&aside);
        Ok(if report.fails(self.deny_warnings) { Exit::Fail } else { Exit::Pass })
    }
}
