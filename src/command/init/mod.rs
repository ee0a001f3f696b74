//! `adrgate init`: starts a log, or adopts one that is there.

mod baseline;
mod first_record;
mod guide;
mod settings;

use self::settings::{point_to, set_profile};
use super::follow::create_readme;
use super::{Caller, Draft, Event, NoRepository, Outcome, Signature, select};
use crate::base::{Result, paths};
use crate::check::Check;
use crate::config::{self, IndexSetting, profile};
use crate::document::State;
use crate::index::RegionKind;
use crate::load::Side;
use crate::log::{Log, Record, Site};

pub use baseline::allow_existing;

pub const DEFAULT_PROFILE: &str = "madr";
const DEFAULT_DIR: &str = "docs/adr";
/// adr-tools' folder, which lies beside the `docs` that most sites publish.
const UNPUBLISHED_DIR: &str = "doc/adr";

pub struct Init<'a> {
    pub profile: Option<&'a str>,
    /// Contributors' or agents' guides that are to say where the log is.
    pub guides: &'a [String],
}

impl Init<'_> {
    pub fn run(&self, draft: &mut Draft, cwd: &str, signature: &Signature) -> Outcome<()> {
        let dir = log_dir(draft, cwd, self.profile.unwrap_or(DEFAULT_PROFILE))?;
        if has_records(&draft.start, &dir) {
            adopt(draft, &dir, self.profile)?;
        } else {
            start(draft, &dir, self.profile, signature)?;
        }
        for guide in self.guides {
            guide::write_pointer(draft, guide, &dir)?;
        }
        draft.events.push(Event::Initialised);
        Ok(())
    }
}

pub(super) fn has_records(side: &Side, dir: &str) -> bool {
    side.log_in(dir).is_some_and(|log| !log.records.is_empty())
}

/// The folder of the log to add to, or where there is none, of a new log with `profile`.
pub fn log_dir(draft: &Draft, cwd: &str, profile: &str) -> Result<String> {
    select::log_dir(draft, cwd)?.map_or_else(|| usual_dir(profile), Ok)
}

/// The folder where a profile's logs usually are.
pub fn usual_dir(profile: &str) -> Result<String> {
    Ok(profile::built_in(profile)?.path.map_or(DEFAULT_DIR.to_owned(), |path| path.text))
}

/// Writes the settings and the pointer of a log that has no record yet.
pub fn declare(draft: &mut Draft, dir: &str, profile: &str) -> Outcome<()> {
    set_profile(draft, dir, profile)?;
    point_to(draft, dir);
    Ok(())
}

/// A new log with an index and a first record. A folder that the settings already name keeps their profile.
pub fn start(draft: &mut Draft, dir: &str, profile: Option<&str>, signature: &Signature) -> Outcome<()> {
    match profile {
        None if draft.side()?.settings.entry_for(dir).is_some() => point_to(draft, dir),
        _ => declare(draft, dir, profile.unwrap_or(DEFAULT_PROFILE))?,
    }
    let declared = draft.side()?;
    let request = first_record::request(declared.log_at(dir).map(|at| &*declared.logs[at].policy));
    let first = Caller { cwd: "", signature, numbers: &NoRepository }.add(draft, dir, &request)?;
    let side = &draft.side()?;
    let record = side.require_record(&first)?;
    let log = side.log_of(record);
    if matches!(log.policy.index, None | Some(IndexSetting::Generated)) {
        create_readme(draft, side, log, log.policy.create_index);
    }
    if side.indexes_of(log.at).iter().any(|index| index.rows.is_empty() && index.generated.is_empty()) {
        let region = RegionKind::for_form(log.policy.create_index);
        draft.events.push(Event::ReadmeKept { readme: paths::join(dir, "README.md"), region });
    }
    draft.events.push(Event::LogStarted { dir: dir.to_owned(), profile: log.policy.profile.to_string() });
    warn(draft, side, log);
    Ok(())
}

/// Takes an existing log as it is. Nothing moves: records that the profile would refile are allowed to stay.
fn adopt(draft: &mut Draft, dir: &str, profile: Option<&str>) -> Outcome<()> {
    if let Some(profile) = profile {
        set_profile(draft, dir, profile)?;
        settings::keep_names(draft, dir)?;
    }
    if !is_better_unnamed(&draft.start, dir) {
        point_to(draft, dir);
    }
    let side = draft.side()?;
    let Some(log) = side.log_at(dir).map(|at| &side.logs[at]) else { return Ok(()) };
    if profile.is_some() {
        settings::allow_misfiled(draft, &side, log)?;
    }
    draft.events.push(Event::LogAdopted { dir: dir.to_owned(), profile: log.policy.profile.to_string() });
    let is_out_of_line = |record: &&Record| log.predates_style(record) || log.proper_folder(record).is_some();
    let count = side.records_of(log).iter().filter(is_out_of_line).count();
    if count > 0 && profile.is_some() {
        draft.events.push(Event::MixedLayout { count });
    }
    let count = Check::whole(&side).run().findings.len();
    if count > 0 {
        draft.events.push(Event::OldFindings { count });
    }
    warn(draft, &side, log);
    Ok(())
}

/// Whether a pointer would make the log more than the folders that its records were found in.
fn is_better_unnamed(side: &Side, dir: &str) -> bool {
    let Some(log) = side.log_in(dir).filter(|log| log.found.is_by_contents()) else { return false };
    dir.is_empty() || !log.found.spans(dir) || settings::would_grow_if_named(side, log)
}

/// Tells what may surprise someone who is new to the log.
fn warn(draft: &mut Draft, side: &Side, log: &Log) {
    if let Some(site) = Site::holding(&side.snapshot, &log.dir) {
        draft.events.push(Event::InsideSite { builder: site.builder.name() });
        if log.home_of(State::Proposed) != log.home_of(State::Accepted) {
            let unpublished = Site::holding(&side.snapshot, UNPUBLISHED_DIR).is_none().then_some(UNPUBLISHED_DIR);
            draft.events.push(Event::AddressesChange { unpublished });
        }
    }
    let is_dated = log.policy.filename.iter().any(config::Pattern::has_date)
        || side.records_of(log).iter().any(|record| record.name.date().is_some());
    if is_dated {
        draft.events.push(Event::NamedByDate);
    }
}
