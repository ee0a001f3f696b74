//! `adrgate hook github`: reads a workflow's event, checks its change, and tells the runner.

use std::path::Path;

use super::variable;
use crate::base::{Error, Result};
use crate::cli::{Exit, Terminal, check};
use crate::engine::action::{self, Event};
use crate::report::{self, FindingFormat, Report};
use crate::{engine, write};

pub fn run(mut args: check::Args, terminal: &Terminal) -> Result<Exit> {
    let workspace = engine::workspace()?;
    let comparison = action::comparison(&workspace, &args.selection(), read_event)?;
    args.gate.format.get_or_insert(FindingFormat::Github);
    let (gate, filter) = (args.gate.gate(&workspace)?, args.filter(&workspace)?);
    let run = gate.check(&comparison, workspace.git.as_ref(), &filter)?;
    let report = Report::new(&run, &filter);
    let exit = args.gate.publish(&report, terminal)?;
    if let Some(file) = variable("GITHUB_STEP_SUMMARY") {
        write::append(Path::new(&file), &report::job_summary(&report, &run)?)?;
    }
    if let Some(file) = variable("GITHUB_OUTPUT") {
        write::append(
            Path::new(&file),
            &format!("errors={}\nwarnings={}\n", report.summary.errors, report.summary.warnings),
        )?;
    }
    Ok(exit)
}

fn read_event() -> Result<Event> {
    let (Some(name), Some(path)) = (variable("GITHUB_EVENT_NAME"), variable("GITHUB_EVENT_PATH")) else {
        return Err(Error::new("this is not a GitHub Actions job: GITHUB_EVENT_NAME or GITHUB_EVENT_PATH is not set")
            .help("elsewhere, run `adrgate check --base REF`"));
    };
    let bytes = std::fs::read(&path).map_err(|cause| Error::io("read the event in", &path, cause))?;
    let payload = serde_json::from_slice(&bytes).map_err(|cause| Error::io("read the event in", &path, cause))?;
    Ok(Event { name, payload })
}
