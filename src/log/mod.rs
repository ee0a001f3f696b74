//! The decision logs of one side: their records, ids and relations.

mod cache;
mod classify;
mod description;
pub mod discover;
pub mod graph;
mod ids;
pub mod links;
mod load;
mod lookup;
pub mod membership;
pub mod one_file;
mod page;
pub mod pointer;
mod site;
pub mod style;
mod tip;
pub mod value;

use std::ops::{Deref, Range};
use std::sync::{Arc, OnceLock};

use compact_str::CompactString;
use foldhash::HashMap;

use self::cache::keep_for;
use crate::base::{Place, Result, Span, paths, words};
use crate::config::{OtherNames, Policy, Settings};
use crate::document::id::{Id, Written};
use crate::document::name::Name;
use crate::document::{Document, State};
use crate::snapshot::{Found, Snapshot};

pub use cache::DocumentCache;
pub use classify::{Evidence, is_surely_a_decision};
pub use description::{AmendmentJson, Description, RecordJson, Relations, field_name};
pub use ids::{LogId, RecordId, SequenceId, TiSlice, TiVec};
pub use links::Destination;
pub use load::{LogNames, in_log_or_root};
pub use lookup::Resolved;
pub use membership::{FoundBy, LeftOut, Located, LogWithPolicy, Membership};
pub use page::Page;
pub use site::Site;
pub use tip::{BranchNumbers, Numbering, TipFiles, TipReader};

pub const MAX_RECORDS: usize = 100_000;
pub const SUPERSEDED_FOLDER: &str = "_superseded";

/// The logs of one side, with their records.
pub struct Catalog {
    pub snapshot: Snapshot,
    /// Every other document of this side is read through it.
    pub cache: Arc<DocumentCache>,
    /// The settings that judge it.
    pub settings: Arc<Settings>,
    pub logs: TiVec<LogId, Log>,
    /// The records in order of their logs, and then of their paths or lines.
    pub records: TiVec<RecordId, Record>,
    pub graph: graph::Graph,
    /// Markdown files outside the logs whose headings are linked to.
    pub linked: HashMap<String, Arc<Document>>,
    /// Each `.adr-dir` that points out of the repository.
    pub skipped: Vec<String>,
    pub shadows: Vec<discover::Shadow>,
    /// Files that are named like a log, and hold no entries that can be read.
    pub unread_files: Vec<String>,
    lookup: lookup::Lookup,
    stated_relations: OnceLock<Relations>,
}

pub struct Log {
    pub at: LogId,
    /// Its folder, or the file that it is kept in.
    pub dir: String,
    pub is_file: bool,
    pub found: FoundBy,
    /// Whether only the names of its files suggest that it is a log. Nothing in it is then an error.
    pub is_guess: bool,
    pub policy: Arc<Policy>,
    pub records: Range<RecordId>,
    /// The files that may be its indexes.
    pub index_pages: Vec<Page>,
    pub templates: Vec<Page>,
    /// See [`Catalog::style`].
    learned: style::Learned,
    /// Documents that are not records, each with the reason.
    pub others: Vec<(String, LeftOut)>,
}

pub struct Record {
    pub page: Page,
    /// Its position in [`Catalog::records`].
    pub at: RecordId,
    pub log: LogId,
    pub name: Name,
    /// Whether the record is the folder around its file.
    pub is_folder: bool,
    pub id: Option<Id>,
    /// The id as people write it: `ADR-0007`, or the stem of a record that has no number.
    pub label: String,
    /// The main one, unless its subfolder numbers records on its own.
    pub sequence: SequenceId,
    pub state: Option<State>,
    pub evidence: Evidence,
    /// The words of its name, in a log whose records have no titles of their own.
    pub name_as_title: Option<Box<str>>,
    /// The import that it is read from. Its label then opens with that name, and its positions are that side's.
    pub import: Option<Arc<str>>,
    /// See [`Record::address`].
    entry_address: Option<Box<str>>,
}

/// A record's import, if it has one, and its position there.
pub type Handle<'a> = (Option<&'a str>, RecordId);

impl Deref for Record {
    type Target = Page;

    fn deref(&self) -> &Page {
        &self.page
    }
}

impl Record {
    /// What tells it from every other record of a side and of that side's imports.
    pub fn handle(&self) -> Handle<'_> {
        (self.import.as_deref(), self.at)
    }

    /// Its label without the name of an import.
    pub fn own_label(&self) -> &str {
        &self.label[self.import.as_ref().map_or(0, |name| name.len() + 1)..]
    }

    /// Its path for a reader, which for an imported record is `NAME:path`.
    pub fn shown_path(&self) -> String {
        self.import.as_ref().map_or(self.path.clone(), |name| format!("{name}:{}", self.path))
    }

    /// Where a reader finds it: its path, with the line if it is an entry.
    pub fn shown_place(&self) -> String {
        if self.is_entry() { format!("{}:{}", self.shown_path(), self.line()) } else { self.shown_path() }
    }

    /// The file or folder that carries its name.
    pub fn location(&self) -> &str {
        if self.is_folder { paths::parent(&self.path) } else { &self.path }
    }

    /// The folder that it is filed in.
    pub fn folder(&self) -> &str {
        paths::parent(self.location())
    }

    /// Its title without its id, where it has one.
    pub fn title(&self) -> Option<&str> {
        if let Some(title) = &self.name_as_title {
            return Some(title);
        }
        let title = self.document.title.as_ref()?;
        let words = title.text[self.bare_title_number().map_or(0, |number| number.end)..].trim_start();
        (!words.is_empty()).then_some(words)
    }

    /// The `5` of the title `5 Add a cache`, if this is record 5.
    pub fn bare_title_number(&self) -> Option<Written> {
        let written = self.document.title.as_ref()?.bare_number()?;
        (written.number == self.id.as_ref()?.number).then_some(written)
    }

    /// Whether each of these words is in its title or its name.
    pub fn goes_by(&self, title: &str) -> bool {
        let known = words::fold(&[self.title().unwrap_or(""), &self.name.stem].concat());
        words::split(title).all(|word| known.contains(words::fold(word).as_str()))
    }

    pub fn title_key(&self) -> Option<CompactString> {
        self.title().map(words::title_key).filter(|key| !key.is_empty())
    }

    pub fn date(&self) -> Option<String> {
        self.document.date().or_else(|| self.name.date())
    }

    /// One of the five states, `other`, or nothing.
    pub fn state_name(&self) -> Option<&'static str> {
        self.state.map(State::name).or(self.document.status().map(|_| "other"))
    }

    /// Its title as plain text, after its id if `label`, which names `model`, opens with that one's.
    pub fn label_like(&self, label: &str, model: &Record) -> String {
        let title = self.title().unwrap_or(&self.label);
        let written =
            Written::read(label).filter(|written| model.id.as_ref().is_some_and(|id| id.number == written.number));
        let (Some(written), Some(id)) = (written, &self.id) else { return title.to_owned() };
        let lead = format!("{}{}", &label[..written.digits.start], written.respell(id.number));
        match label[written.end..].find(char::is_alphanumeric) {
            Some(gap) => [&lead, &label[written.end..written.end + gap], title].concat(),
            None => lead,
        }
    }

    pub fn is_retired(&self) -> bool {
        self.state.is_some_and(State::is_retired)
    }

    /// Whether it is accepted or has no status, since many logs give none and keep only what was decided.
    pub fn is_in_force(&self) -> bool {
        self.state.map_or(self.document.status().is_none(), |state| state == State::Accepted)
    }

    pub fn is_settled(&self) -> bool {
        self.state.is_some_and(|state| state != State::Proposed)
    }

    /// Its status, or its title where it has none.
    pub fn status_place(&self) -> Place {
        self.document.status().map_or_else(|| self.headline(), |status| self.place(status.span.clone()))
    }

    /// Orders records by id, and those that have none by name.
    pub fn order(&self) -> (SequenceId, bool, Option<&Id>, &str) {
        (self.sequence, self.id.is_none(), self.id.as_ref(), &self.name.stem)
    }
}

impl Log {
    pub fn membership(&self) -> Membership<'_> {
        Membership { dir: &self.dir, found_by: &self.found, policy: &self.policy }
    }

    pub fn record_count(&self) -> usize {
        usize::from(self.records.end) - usize::from(self.records.start)
    }

    /// The folder that a record is filed in, from the log's root.
    pub fn folder_of<'a>(&self, record: &'a Record) -> &'a str {
        paths::below(record.folder(), &self.dir).unwrap_or("")
    }

    /// Whether the record is older than the log's style, whose rules on form then pass it over.
    pub fn predates_style(&self, record: &Record) -> bool {
        self.policy.other_names == OtherNames::ExemptNumbered && record.name.number().is_some()
    }

    /// Whether the title is in the profile's form. A form without a number allows no id.
    pub fn title_fits(&self, record: &Record) -> bool {
        let (Some(pattern), Some(title)) = (&self.policy.title, &record.document.title) else { return true };
        let prefix = record.id.as_ref().map_or(&self.policy.prefix, |id| &id.prefix);
        // The pattern has no place for the letter of `ADR-0007a`.
        let part = |span: Span| title.full.get(span).unwrap_or("");
        let plain = match title.claim.as_deref().filter(|(id, _)| !id.suffix.is_empty()) {
            Some((id, _)) => title.full.replacen(part(id.digits.start..id.end), part(id.digits.clone()), 1),
            None => title.full.clone(),
        };
        // The number that it waits for comes with the rest of the form.
        let waits = pattern.has_number() && record.name.blank().is_some();
        self.predates_style(record)
            || record.is_entry()
            || waits
            || [prefix, &self.policy.prefix].iter().any(|prefix| pattern.captures(&plain, prefix).is_some())
                && (pattern.has_number() || title.claim.is_none())
    }

    /// Whether a generated index can show its title.
    pub fn has_usable_title(&self, record: &Record) -> bool {
        record.title().is_some()
            && (self.title_fits(record) || self.policy.title.as_ref().is_some_and(|pattern| !pattern.has_number()))
    }

    /// The folder that the profile files records in `state` in.
    pub fn home_of(&self, state: State) -> Option<String> {
        Some(paths::join(&self.dir, self.policy.folders.of(state).filter(|_| !self.is_file)?))
    }

    /// Where a record belongs, if it is not there.
    pub fn proper_folder(&self, record: &Record) -> Option<String> {
        self.home_of(record.state?).filter(|home| home != record.folder() && !self.predates_style(record))
    }
}

impl Catalog {
    pub fn records_of(&self, log: &Log) -> &[Record] {
        &self.records[log.records.clone()].raw
    }

    pub fn log_of(&self, record: &Record) -> &Log {
        &self.logs[record.log]
    }

    /// The whole document at `path`, which is read unless it is a record or an index.
    pub fn page(&self, path: &str) -> Result<Page> {
        let mut indexes =
            self.logs.iter().flat_map(|log| &log.index_pages).filter(|page| !page.document.text.is_part());
        let known = self.record_at(path).map(|record| &record.page).or_else(|| indexes.find(|page| page.path == path));
        match known {
            Some(page) => Ok(page.clone()),
            None => Ok(Page::new(&self.snapshot, path, self.cache.document(&self.snapshot, path, keep_for(path))?)),
        }
    }

    /// Whether `written` names a file or folder, from the root or from the file `from`. A `:line` or `#place` may follow.
    pub fn names_existing_path(&self, written: &str, from: &str) -> bool {
        let path = written.split('#').next().unwrap_or(written);
        let file = path.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-' || c == ':');
        let path = path[file.len()..].find(':').map_or(path, |colon| &path[..file.len() + colon]);
        !path.is_empty() && paths::meanings(from, path).any(|path| self.snapshot.find(&path) != Found::Nothing)
    }

    /// The log whose folder or file is exactly `dir`.
    pub fn log_in(&self, dir: &str) -> Option<&Log> {
        self.logs.binary_search_by(|log| log.dir.as_str().cmp(dir)).ok().map(|at| &self.logs[at])
    }

    /// The innermost log that holds `path`.
    pub fn log_at(&self, path: &str) -> Option<LogId> {
        paths::upwards(path).find_map(|dir| Some(self.log_in(dir)?.at))
    }

    /// Whether `path` is the log's own affair. A log that shares its folder with other things owns only records.
    pub fn is_log_matter(&self, path: &str) -> bool {
        let Some(log) = self.log_at(path).map(|at| &self.logs[at]) else { return false };
        let owns_its_folder = !log.dir.is_empty() && !log.found.shares_its_folder();
        owns_its_folder || self.record_at(path).is_some() || Name::of(path).says_record()
    }
}
