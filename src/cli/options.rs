//! Arguments that several commands share.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;

use super::{Exit, Terminal, terminal};
use crate::base::{Error, Result, RuleId};
use crate::config::{self, profile};
use crate::engine::comparison::{Comparison, Selection};
use crate::engine::gate::{Gate, Options};
use crate::log::discover;
use crate::report::{Format, Report};
use crate::side::Side;
use crate::snapshot::Workspace;
use crate::write;

const ALLOW_VARIABLE: &str = "ADRGATE_ALLOW";

pub fn workspace() -> Result<Workspace> {
    Workspace::open(&[config::FILE, config::DIR_FILE])
}

/// Leaves what was loaded for the process's end to free, which would otherwise be a tenth of a run.
pub fn leave<T>(loaded: T) {
    std::mem::forget(loaded);
}

#[derive(clap::Args, Clone, Default)]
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
        let mut logs: Vec<String> = self.log.iter().map(|dir| workspace.path(dir)).collect::<Result<_>>()?;
        // Outside git, the folder that one stands in may be the log itself.
        let is_log = workspace.root.file_name().is_some_and(|name| discover::is_log_name(&name.to_string_lossy()));
        if logs.is_empty() && workspace.git.is_none() && is_log && !workspace.root.join(config::FILE).exists() {
            logs.push(String::new());
        }
        let profile = profile::names().into_iter().find(|name| Some(*name) == self.profile.as_deref());
        Ok(Options { logs, profile, ..Options::default() })
    }
}

/// One side to read.
#[derive(clap::Args, Clone, Default)]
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
    pub fn open(&self, workspace: &Workspace) -> Result<(Gate, Comparison)> {
        let gate = Gate::new(Options { allow_empty: self.allow_empty, ..self.logs.options(workspace)? });
        Ok((gate, Comparison::select(workspace, &Selection { head: self.head.clone(), ..Selection::default() })?))
    }

    pub fn load(&self, workspace: &Workspace) -> Result<Side> {
        let (gate, comparison) = self.open(workspace)?;
        gate.side_with_records(comparison.after)
    }
}

/// The rules that `--allow` and the environment waive.
pub fn waivers(flags: &[RuleId]) -> Result<Vec<RuleId>> {
    let listed = std::env::var(ALLOW_VARIABLE).unwrap_or_default();
    let parse = |name: &str| {
        RuleId::parse(name)
            .map_err(|help| Error::new(format!("{ALLOW_VARIABLE} names `{name}`, which is not a rule")).help(help))
    };
    let names =
        listed.split([',', ' ']).filter(|name| !name.is_empty()).map(parse).chain(flags.iter().copied().map(Ok));
    names.collect()
}

/// How the gate judges, wherever it is run from.
#[derive(clap::Args, Clone, Default)]
pub struct GateArgs {
    /// Report old findings too, and count them for the exit code
    #[arg(long, help_heading = "Strictness")]
    pub all: bool,
    /// Fail on warnings as well as on errors
    #[arg(long, help_heading = "Strictness")]
    pub deny_warnings: bool,
    /// Let a rule's findings through for this run (repeatable; also ADRGATE_ALLOW=rule,rule)
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = RuleId::parse, help_heading = "Strictness")]
    allow: Vec<RuleId>,
    /// Judge by the before side's settings and allowances, so that a change cannot loosen its own gate
    #[arg(long, help_heading = "Strictness")]
    pub trusted_config: bool,
    /// Scan all tracked text for citations of records, not only what changed
    #[arg(long, help_heading = "Strictness")]
    pub citations: bool,
    /// Pass where there is no log, instead of exiting with 2
    #[arg(long, help_heading = "Strictness")]
    pub allow_empty: bool,
    #[command(flatten)]
    logs: LogArgs,
    /// How to print the findings [default: text]
    #[arg(long, value_enum, help_heading = "Output")]
    pub format: Option<Format>,
    /// Also write SARIF to this file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub sarif: Option<PathBuf>,
    /// Show every finding, each log's profile and habits, and the documents that are not records
    #[arg(short, long, help_heading = "Output")]
    verbose: bool,
}

impl GateArgs {
    pub fn gate(&self, workspace: &Workspace) -> Result<Gate> {
        let (allow_empty, trusted_config, citations) = (self.allow_empty, self.trusted_config, self.citations);
        Ok(Gate::new(Options {
            allow: waivers(&self.allow)?,
            allow_empty,
            trusted_config,
            citations,
            ..self.logs.options(workspace)?
        }))
    }

    pub fn publish(&self, report: &Report, terminal: &Terminal) -> Result<Exit> {
        let (format, style) = (self.format.unwrap_or_default(), terminal.style(self.verbose));
        if let Some(path) = &self.sarif {
            write::report(path, &report.render(Format::Sarif, style).0)?;
        }
        let (out, aside) = report.render(format, style);
        terminal.print(&if matches!(format, Format::Text | Format::Short) { terminal::inert(out) } else { out })?;
        terminal.tell(&terminal::inert(aside));
        Ok(Exit::failing_if(report.fails(self.deny_warnings)))
    }
}
