//! Gives a log that has a profile's shape, but no settings, the index that the profile keeps.

use crate::base::{Result, paths};
use crate::command::Draft;
use crate::command::follow::front_page_as;
use crate::config::{Pattern, Policy};
use crate::log::Record;

/// Creates the README of the log in `dir`, if it has no index and most of its records are written as `profile` has it.
pub fn start_index(draft: &mut Draft, dir: &str, profile: &'static str) -> Result<()> {
    let side = draft.side()?;
    let Some(log) = side.logs.iter().find(|log| log.dir == dir) else { return Ok(()) };
    let readme = paths::join(dir, "README.md");
    let is_undeclared = log.policy.learns && side.settings.entry_for(dir).is_none();
    if !is_undeclared || !side.indexes_of(log.at).is_empty() || draft.snapshot.entry(&readme).is_some() {
        return Ok(());
    }
    let policy = Policy::resolve(dir, None, &side.settings, Some(profile))?;
    let records = side.records_of(log);
    if records.iter().filter(|record| fits(record, &policy)).count() * 2 > records.len() {
        draft.write(&readme, None, front_page_as(policy.create_index, &side, log, &readme));
    }
    Ok(())
}

fn fits(record: &Record, policy: &Policy) -> bool {
    let document = &record.document;
    let (Some(title), Some(status)) = (&document.title, document.status()) else { return false };
    let matches = |pattern: &Pattern, text: &str| pattern.captures(text, &policy.prefix).is_some();
    policy.filename.iter().any(|pattern| matches(pattern, &record.name.stem))
        && policy.title.iter().all(|pattern| matches(pattern, &title.full))
        && policy.metadata.admits(status.form)
        && policy.sections.iter().all(|name| document.sections().any(|(_, heading)| name.has_key(&heading.key)))
}
