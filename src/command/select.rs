//! Chooses the log and the record that a command is about. It never guesses.

use crate::base::{Error, Result, paths, phrasing, words};
use crate::config::DIR_FILE;
use crate::document::State;
use crate::document::id::Written;
use crate::document::name::Name;
use crate::log::{LogId, Record, discover};
use crate::side::Side;

const MAX_LISTED: usize = 20;

/// The log that `cwd` lies in or points to, else the only one. `None` where there is no log at all.
pub fn log(side: &Side, cwd: &str) -> Result<Option<LogId>> {
    let position = |dir: &str| side.logs.position(|log| log.dir == dir);
    for dir in std::iter::once(cwd).chain(paths::ancestors(cwd)) {
        let pointer = paths::join(dir, DIR_FILE);
        if side.skipped.contains(&pointer) {
            return Err(Error::new(format!("{pointer} points out of the repository"))
                .help("correct it, or name a log with `--log DIR`"));
        }
        let pointed = discover::read_pointer(&side.snapshot, &pointer)?.and_then(|dir| position(&dir));
        if let Some(found) =
            position(dir).filter(|_| !dir.is_empty()).or(pointed).or(position(&paths::join(dir, "doc/adr")))
        {
            return Ok(Some(found));
        }
    }
    let listed: String = side
        .logs
        .iter()
        .take(MAX_LISTED)
        .map(|log| format!("\n{} ({})", paths::display(&log.dir), phrasing::count(log.record_count(), "record")))
        .collect();
    match side.logs.len() {
        0 => Ok(None),
        1 => Ok(side.logs.first_key()),
        count => Err(Error::new(format!("there are {count} logs, and nothing says which one is meant{listed}"))
            .help("name it with `--log DIR`")),
    }
}

/// A record as the user names it.
#[derive(Debug, Clone)]
pub struct Named {
    pub typed: String,
    /// The same text read as a path from the current folder.
    pub path: Option<String>,
    pub cwd: String,
}

impl Named {
    /// By path, else by id or number, else by words of the slug or the title.
    pub fn find<'a>(&self, side: &'a Side) -> Result<&'a Record> {
        if let Some(record) = self.path.iter().chain([&self.typed]).find_map(|path| side.record_at(path)) {
            return Ok(record);
        }
        let log = log(side, &self.cwd)?.ok_or_else(|| {
            Error::new("no decision log was found")
                .help("name its folder with `--log DIR`, or start one with `adrgate init`")
        })?;
        let records = side.records_of(&side.logs[log]);
        let typed = self.typed.trim();
        let id = Written::read(typed).filter(|id| id.end == typed.len());
        let has_id = |record: &Record| {
            id.as_ref().zip(record.id.as_ref()).is_some_and(|(written, own)| written.id(&own.prefix) == *own)
        };
        let wanted: Vec<String> = words::split(typed).map(str::to_lowercase).collect();
        let has_words = |record: &Record| {
            let haystack = format!("{} {}", record.name.slug(), record.title().unwrap_or("")).to_lowercase();
            !wanted.is_empty()
                && wanted.iter().all(|word| {
                    words::split(&haystack).any(|own| own.starts_with(word) || !word.is_ascii() && own.contains(word))
                })
        };
        // A number that no record has is not looked for among the words of titles.
        let is_number = id.as_ref().is_some_and(|id| id.prefix.is_empty() || id.has_record_prefix());
        let kinds: [&dyn Fn(&Record) -> bool; 3] = [
            &|record| {
                record.name.stem.eq_ignore_ascii_case(typed) && !is_number
                    || typed.contains('.') && record.name == Name::of(typed)
            },
            &|record| has_id(record) || record.label.eq_ignore_ascii_case(typed),
            &|record| !is_number && has_words(record),
        ];
        let found: Vec<&Record> = kinds
            .iter()
            .map(|matches| records.iter().filter(|record| matches(record)).collect::<Vec<_>>())
            .find(|found| !found.is_empty())
            .unwrap_or_default();
        let typed = phrasing::excerpt(typed);
        match found[..] {
            [only] => Ok(only),
            [] => {
                let proposed: Vec<&Record> =
                    records.iter().filter(|record| record.state == Some(State::Proposed)).collect();
                let listed = if proposed.is_empty() {
                    String::new()
                } else {
                    format!("; these are proposed:{}", listing(&proposed))
                };
                Err(Error::new(format!(
                    "no record in {} matches `{typed}`{listed}",
                    paths::display(&side.logs[log].dir)
                ))
                .help("`adrgate list` shows them all"))
            }
            _ => Err(Error::new(format!("`{typed}` matches {} records:{}", found.len(), listing(&found)))
                .help("name one by its path")),
        }
    }
}

fn listing(records: &[&Record]) -> String {
    let line = |record: &&Record| {
        let date = phrasing::excerpt(&record.date().unwrap_or_else(|| "no date".to_owned()));
        format!(
            "\n{}: {} ({date}, {})",
            record.path,
            phrasing::excerpt(record.title().unwrap_or("untitled")),
            record.state_name().unwrap_or("no status")
        )
    };
    let more = if records.len() > MAX_LISTED {
        format!("\n… and {} more", records.len() - MAX_LISTED)
    } else {
        String::new()
    };
    records.iter().take(MAX_LISTED).map(line).collect::<String>() + &more
}
