//! Chooses the log and the record that a command is about. It never guesses.

use super::Draft;
use crate::base::{Error, Result, paths, phrasing, words};
use crate::config::DIR_FILE;
use crate::document::State;
use crate::document::id::Written;
use crate::document::name::Name;
use crate::document::vocabulary::folders;
use crate::document::vocabulary::prose::is_one_of;
use crate::load::Side;
use crate::log::{FoundBy, Log, LogId, Record, discover};
use crate::snapshot::Workspace;

const MAX_LISTED: usize = 20;

/// The log that `cwd` lies in or points to, else the only one. `None` where there is no log at all.
pub fn log(side: &Side, cwd: &str) -> Result<Option<LogId>> {
    let position = |dir: &str| side.logs.position(|log| log.dir == dir);
    for dir in paths::upwards(cwd) {
        let pointer = paths::join(dir, DIR_FILE);
        if side.skipped.contains(&pointer) {
            return Err(Error::new(format!("{pointer} points out of the repository"))
                .help("correct it, or name a log with `--log DIR`"));
        }
        let pointed = discover::read_pointer(&side.snapshot, &pointer)?.and_then(|dir| position(&dir));
        // Every folder lies in a log at the root, so lying in that one says nothing.
        let here = if dir.is_empty() { None } else { position(dir) };
        let by_topic = side.log_at(dir).filter(|&at| is_topic_of(&side.logs[at], dir));
        if here.or(by_topic).is_none()
            && pointed.is_some_and(|log| side.logs[log].found == FoundBy::AdrDir)
            && let Some(stale) = side.stale_pointer_in(dir)
        {
            return Err(Error::new(stale.describe()).help(format!(
                "correct {pointer}, as `adrgate check --fix` does; to start a second log, name it with `--log DIR`"
            )));
        }
        let usual = position(&paths::join(dir, "doc/adr"));
        // At the root, no package is meant more than another.
        let of_package = || only_log_of_package(side, dir).filter(|_| !cwd.is_empty());
        if let Some(found) = here.or(by_topic).or(pointed).or(usual).or_else(of_package) {
            return Ok(Some(found));
        }
    }
    // A folder that is called a log comes before those that only read like one, and before a file.
    let is_called_a_log = |log: &&Log| !log.found.is_by_contents() && log.found != FoundBy::FileName;
    if let [only] = side.logs.iter().filter(is_called_a_log).collect::<Vec<_>>()[..] {
        return Ok(Some(only.at));
    }
    let records = |log: &Log| phrasing::count(log.record_count(), "record");
    let line = |log: &Log| format!("\n{} ({})", paths::display(&log.dir), records(log));
    let listed: String = side.logs.iter().take(MAX_LISTED).map(line).collect();
    match side.logs.len() {
        0 | 1 => Ok(side.logs.first_key()),
        count => Err(Error::new(format!("there are {count} logs, and nothing says which one is meant{listed}"))
            .help("name it with `--log DIR`")),
    }
}

/// In a monorepo, the log that the package in `package` keeps among its documents.
fn only_log_of_package(side: &Side, package: &str) -> Option<LogId> {
    let is_for_documents = |dir: &&str| {
        let name = paths::file_name(dir);
        folders::is_log_name(name) || is_one_of(name, &["doc", "docs", "documentation", "architecture", "design"])
    };
    let is_own = |log: &&Log| paths::upwards(&log.dir).find(|dir| !is_for_documents(dir)).unwrap_or("") == package;
    let logs: Vec<&Log> = side.logs.iter().filter(is_own).collect();
    if let [only] = logs[..] { Some(only.at) } else { None }
}

fn is_topic_of(log: &Log, dir: &str) -> bool {
    !dir.is_empty() && log.found.is_by_contents() && log.found.spans(dir)
}

/// The folder of the log to add to, if there is any log.
pub fn log_dir(draft: &Draft, cwd: &str) -> Result<Option<String>> {
    let Some(log) = log(&draft.start, cwd)? else { return Ok(None) };
    draft.require_reachable_index(log)?;
    Ok(Some(draft.start.logs[log].dir.clone()))
}

/// A record as the user names it.
#[derive(Debug, Clone)]
pub struct RecordQuery {
    pub typed: String,
    /// The same text read as a path from the current folder.
    pub path: Option<String>,
    pub cwd: String,
}

impl RecordQuery {
    pub fn new(workspace: &Workspace, typed: &str) -> RecordQuery {
        RecordQuery { typed: typed.to_owned(), path: workspace.path(typed.as_ref()).ok(), cwd: workspace.cwd.clone() }
    }

    /// As [`RecordQuery::find`], for a command that only reads. `platform ADR-6` is then a record of that import.
    pub fn find_anywhere<'a>(&self, side: &'a Side) -> Result<&'a Record> {
        let Some((import, typed)) = side.split_import(self.typed.trim()) else { return self.find(side) };
        let unread = |error: &Error| Error {
            message: format!("{} cannot be read: {}", import.settings, error.message),
            ..error.clone()
        };
        RecordQuery { typed: typed.to_owned(), path: None, cwd: String::new() }.find(import.side().map_err(unread)?)
    }

    /// Finds the record by path, else by id or number, else by words of the slug or the title.
    pub fn find<'a>(&self, side: &'a Side) -> Result<&'a Record> {
        if let Some(record) = self.path.iter().chain([&self.typed]).find_map(|path| side.record_at(path)) {
            return Ok(record);
        }
        if let Some((import, _)) = side.split_import(self.typed.trim()) {
            let message = format!("`{}` is a record of {}, which is read but never written", self.typed, import.name());
            return Err(Error::new(message)
                .help("change it in its own repository; `adrgate link` relates a record of yours to it"));
        }
        let chosen = log(side, &self.cwd);
        if let Some(entry) = self.entry_elsewhere(side, chosen.as_ref().ok().copied().flatten()) {
            return Ok(entry);
        }
        // `--log` cannot choose among the logs of an import, so a name that only one of them has will do.
        if chosen.is_err()
            && let [only] = matching(&side.records.raw, self.typed.trim())[..]
            && only.import.is_some()
        {
            return Ok(only);
        }
        let help = "name its folder with `--log DIR`, or start one with `adrgate init`";
        let log = &side.logs[chosen?.ok_or_else(|| Error::new("no decision log was found").help(help))?];
        let (records, typed) = (side.records_of(log), phrasing::excerpt(self.typed.trim()));
        let found = matching(records, self.typed.trim());
        match found[..] {
            [only] => Ok(only),
            [] => {
                let mut message = format!("no record in {} matches `{typed}`", paths::display(&log.dir));
                let proposed: Vec<&Record> = records.iter().filter(|it| it.state == Some(State::Proposed)).collect();
                if !proposed.is_empty() {
                    message += &format!("; these are proposed:{}", listing(&proposed));
                }
                Err(Error::new(message).help("`adrgate list` shows them all"))
            }
            _ => Err(Error::new(format!("`{typed}` matches {} records:{}", found.len(), listing(&found)))
                .help("name one by its path")),
        }
    }

    /// The one entry with the typed id, such as `D-7`, if the `chosen` log has no record with it.
    fn entry_elsewhere<'a>(&self, side: &'a Side, chosen: Option<LogId>) -> Option<&'a Record> {
        let id = Written::read(&self.typed).filter(|id| id.end == self.typed.len() && !id.prefix.is_empty())?;
        let [only] = side.holders(&id.id(""))[..] else { return None };
        Some(&side.records[only]).filter(|record| record.is_entry() && Some(record.log) != chosen)
    }
}

/// The records that `typed` names by file name, else by id, else by words.
fn matching<'a>(records: &'a [Record], typed: &str) -> Vec<&'a Record> {
    let id = Written::read(typed).filter(|id| id.end == typed.len());
    let is_number = id.as_ref().is_some_and(|id| id.prefix.is_empty() || id.has_record_prefix());
    let has_name = |record: &&Record| {
        let is_stem = !is_number && record.name.stem.eq_ignore_ascii_case(typed);
        is_stem || typed.contains('.') && record.name == Name::of(typed)
    };
    let by_name: Vec<&Record> = records.iter().filter(has_name).collect();
    if !by_name.is_empty() {
        return by_name;
    }
    let is_called = |record: &&Record| has_id(record, id.as_ref()) || record.own_label().eq_ignore_ascii_case(typed);
    let by_id: Vec<&Record> = records.iter().filter(is_called).collect();
    // A number that no record has is not looked for among the words of titles.
    if !by_id.is_empty() || is_number {
        return by_id;
    }
    let wanted: Vec<String> = words::split(typed).map(str::to_lowercase).collect();
    records.iter().filter(|record| has_words(record, &wanted)).collect()
}

fn has_id(record: &Record, written: Option<&Written>) -> bool {
    let (Some(written), Some(own)) = (written, &record.id) else { return false };
    written.id(&own.prefix) == *own
}

fn has_words(record: &Record, wanted: &[String]) -> bool {
    let own = format!("{} {}", record.name.slug(), record.title().unwrap_or("")).to_lowercase();
    // Some scripts have no spaces, so their words are looked for anywhere.
    let has =
        |word: &String| words::split(&own).any(|own| own.starts_with(word) || !word.is_ascii() && own.contains(word));
    !wanted.is_empty() && wanted.iter().all(has)
}

fn listing(records: &[&Record]) -> String {
    let mut listed = String::new();
    for record in records.iter().take(MAX_LISTED) {
        let title = phrasing::excerpt(record.title().unwrap_or("untitled"));
        let date = phrasing::excerpt(record.date().as_deref().unwrap_or("no date"));
        listed += &format!("\n{}: {title} ({date}, {})", record.address(), record.state_name().unwrap_or("no status"));
    }
    if records.len() > MAX_LISTED {
        listed += &format!("\n… and {} more", records.len() - MAX_LISTED);
    }
    listed
}
