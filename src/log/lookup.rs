//! Finds the record that a path, an id or a file name stands for.

use std::sync::OnceLock;

use foldhash::HashMap;

use super::graph::Edge;
use super::{Catalog, LogId, Record, RecordId, SequenceId, TiSlice};
use crate::base::paths;
use crate::document::id::{Id, Written};
use crate::document::name::Name;
use crate::document::{State, Verb, id};
use crate::markup::Markup;

/// How many holders of one id are told apart. More are a `duplicate-id` anyway.
const MAX_HOLDERS: usize = 64;

/// Records by some word of theirs, in lower case. They are grouped when the first word is asked for.
type Groups = OnceLock<HashMap<String, Vec<RecordId>>>;

#[derive(Default)]
pub struct Lookup {
    by_path: HashMap<String, RecordId>,
    by_id: HashMap<Id, Vec<RecordId>>,
    /// The highest number of each log, sequence and prefix.
    highest: HashMap<(LogId, SequenceId), HashMap<String, u64>>,
    by_stem: Groups,
    by_lead: Groups,
    by_slug: Groups,
    /// Each entry, by `FILE#anchor`.
    by_anchor: OnceLock<HashMap<String, RecordId>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Resolved {
    Record(RecordId),
    /// It names a record, and there is none.
    Missing,
    /// Several records, a broken link, or something that is no record of ours.
    Unknown,
}

impl Resolved {
    pub fn record(self) -> Option<RecordId> {
        if let Resolved::Record(at) = self { Some(at) } else { None }
    }
}

impl Lookup {
    pub fn new(records: &TiSlice<RecordId, Record>) -> Lookup {
        let mut lookup = Lookup::default();
        lookup.by_path.reserve(records.len());
        lookup.by_id.reserve(records.len());
        for record in records {
            lookup.by_path.insert(record.address().to_owned(), record.at);
            if record.is_folder {
                lookup.by_path.insert(record.location().to_owned(), record.at);
            }
            if let Some(id) = &record.id {
                lookup.by_id.entry(id.clone()).or_default().push(record.at);
                let by_prefix = lookup.highest.entry((record.log, record.sequence)).or_default();
                let highest = by_prefix.entry(id.prefix.clone()).or_default();
                *highest = id.number.max(*highest);
            }
        }
        lookup
    }
}

/// The id of a record that has no number, in lower case: a date as in `ADR-2024-05-01-slug`, or a hash.
fn lead_of(record: &Record) -> String {
    let name = &record.name;
    let lead = match record.document.field("id") {
        _ if record.id.is_some() => "",
        Some(field) if field.text.starts_with(char::is_alphabetic) => &field.text,
        _ if name.follows_a_scheme() => {
            let slug = name.slug();
            &name.stem[..name.stem.len() - slug.trim_start_matches(|c: char| !c.is_alphabetic()).len()]
        }
        _ => name.stem.match_indices('-').nth(1).map_or(&*name.stem, |(end, _)| &name.stem[..end]),
    };
    let lead = lead.trim_end_matches(['-', '_', ' ']);
    if lead.contains(|c: char| c.is_ascii_digit()) { lead.to_lowercase() } else { String::new() }
}

impl Record {
    /// The names that a record without a number may be cited by, in lower case.
    pub fn names(&self) -> impl Iterator<Item = String> {
        [self.name.stem.to_lowercase(), lead_of(self)].into_iter().filter(|_| self.id.is_none())
    }
}

impl Catalog {
    /// The record whose file or folder is at `path`, or the entry with that address.
    pub fn record_at(&self, path: &str) -> Option<&Record> {
        self.lookup.by_path.get(path).map(|&at| &self.records[at])
    }

    pub(super) fn entry_with_anchor(&self, file: &str, anchor: &str) -> Option<&Record> {
        let by_anchor = self.lookup.by_anchor.get_or_init(|| {
            let mut by_anchor = HashMap::default();
            // Of two entries with one anchor, a link leads to the first.
            for entry in self.records.iter().rev().filter(|record| record.is_entry()) {
                let own = entry.document.body.anchors.iter().map(|id| id.to_lowercase());
                let anchors = own.chain(entry.document.title_anchor());
                by_anchor.extend(anchors.map(|anchor| (format!("{}#{anchor}", entry.path), entry.at)));
            }
            by_anchor
        });
        by_anchor.get(&format!("{file}#{anchor}")).map(|&at| &self.records[at])
    }

    /// Every record with this id, in any log, in order.
    pub fn holders(&self, id: &Id) -> &[RecordId] {
        self.lookup.by_id.get(id).map_or(&[], Vec::as_slice)
    }

    /// The records that compete with `record` for its id, itself included.
    pub fn rivals(&self, record: &Record) -> impl Iterator<Item = &Record> {
        let (log, sequence) = (record.log, record.sequence);
        let holders = record.id.as_ref().map_or(&[][..], |id| self.in_log(self.holders(id), log));
        holders.iter().map(|&at| &self.records[at]).filter(move |holder| holder.sequence == sequence)
    }

    pub fn highest_number(&self, log: LogId, sequence: SequenceId, prefix: &str) -> Option<u64> {
        self.lookup.highest.get(&(log, sequence))?.get(prefix).copied()
    }

    /// The prefixes that numbered records have.
    pub fn prefixes(&self) -> impl Iterator<Item = &str> {
        self.lookup.highest.values().flat_map(HashMap::keys).map(String::as_str)
    }

    /// The records with this stem, ignoring case.
    pub fn with_stem(&self, stem: &str) -> &[RecordId] {
        self.group(&self.lookup.by_stem, |record| record.name.stem.to_lowercase(), stem)
    }

    /// The records whose `key` is `word`, ignoring case.
    fn group<'a>(&self, groups: &'a Groups, key: fn(&Record) -> String, word: &str) -> &'a [RecordId] {
        let groups = groups.get_or_init(|| {
            let mut groups: HashMap<String, Vec<RecordId>> = HashMap::default();
            self.records.iter().for_each(|record| groups.entry(key(record)).or_default().push(record.at));
            groups
        });
        groups.get(&word.to_lowercase()).map_or(&[], Vec::as_slice)
    }

    /// The records that a word may name: by its stem such as `use-kafka`, or by the date or hash that it opens with.
    pub fn with_name(&self, word: &str) -> &[RecordId] {
        match self.with_stem(word) {
            // A bare date is a day, not a record.
            [] if word.starts_with(char::is_alphabetic) => self.group(&self.lookup.by_lead, lead_of, word),
            found => found,
        }
    }

    /// `written` with the counter that opens `rest`, as in `ADR-902-2`, if a record has that id.
    pub fn with_counter(&self, written: &Written, rest: &str, log: LogId) -> Written {
        let counted = id::counter(rest)
            .map(|counter| Written { suffix: format!("{}{counter}", written.suffix), ..written.clone() });
        let is_held = |counted: &Written| !self.holders(&counted.id(&self.logs[log].policy.prefix)).is_empty();
        counted.filter(is_held).unwrap_or_else(|| written.clone())
    }

    /// The records with this slug, ignoring case.
    pub fn with_slug(&self, slug: &str) -> &[RecordId] {
        if slug.is_empty() {
            return &[];
        }
        self.group(&self.lookup.by_slug, |record| record.name.slug().to_lowercase(), slug)
    }

    fn in_log<'a>(&self, records: &'a [RecordId], log: LogId) -> &'a [RecordId] {
        let range = &self.logs[log].records;
        &records[records.partition_point(|at| *at < range.start)..records.partition_point(|at| *at < range.end)]
    }

    /// The candidates nearest to a writer in `log` and `sequence`: their own sequence, their log, then anywhere.
    fn nearest(&self, candidates: &[RecordId], log: LogId, sequence: SequenceId) -> Vec<RecordId> {
        let own = self.in_log(candidates, log);
        let within = |sequence: SequenceId| -> Vec<RecordId> {
            own.iter().take(MAX_HOLDERS).copied().filter(|&at| self.records[at].sequence == sequence).collect()
        };
        let anywhere = || if own.is_empty() { candidates } else { own }.iter().take(MAX_HOLDERS).copied().collect();
        [sequence, SequenceId::MAIN].into_iter().map(within).find(|found| !found.is_empty()).unwrap_or_else(anywhere)
    }

    /// The records that an id may mean, written in `log` and `sequence` by a record with `own_prefix`.
    /// `None` where it is not an id of ours at all.
    pub fn candidates(
        &self,
        written: &Written,
        log: LogId,
        sequence: SequenceId,
        own_prefix: Option<&str>,
    ) -> Option<Vec<RecordId>> {
        let default_prefix = self.logs[log].policy.prefix.as_str();
        let mut id = written.id(own_prefix.unwrap_or(default_prefix));
        // `ADR-0048-A` and `ADR-7.2` may name a part of a record.
        if self.holders(&id).is_empty()
            && (id.suffix.starts_with('.') || written.end - written.digits.end > id.suffix.len())
        {
            let whole = Id { suffix: String::new(), ..id.clone() };
            id = if self.holders(&whole).is_empty() { id } else { whole };
        }
        let is_generic = |prefix: &str| ["ADR", "ODR"].contains(&prefix);
        let is_numbered_here = self.logs[log].records.is_empty() || self.lookup.highest.contains_key(&(log, sequence));
        let is_ours = || {
            is_numbered_here
                && (self.prefixes().any(|prefix| prefix == id.prefix)
                    || is_generic(&id.prefix) && own_prefix.is_some_and(is_generic))
        };
        Some(self.nearest(self.holders(&id), log, sequence)).filter(|found| !found.is_empty() || is_ours())
    }

    /// The records that `name` may mean in `log`, as an id, a file's name or a path.
    pub fn called(&self, name: &str, log: LogId) -> Vec<&Record> {
        let by_id = || {
            let id = Written::read(name)?;
            let id = self.with_counter(&id, &name[id.end..], log);
            self.candidates(&id, log, SequenceId::MAIN, self.style(log).prefix())
        };
        let stem = if Markup::of(name).is_some() { Name::of(name).stem } else { name.to_owned() };
        let found = match self.with_name(&stem) {
            [] => by_id().unwrap_or_default(),
            found => self.nearest(found, log, SequenceId::MAIN),
        };
        found.into_iter().map(|at| &self.records[at]).collect()
    }

    /// Whether a check that enforces `record` applies. Only a proposal and a decision that has been ended have no
    /// force, so neither a status that means nothing nor a successor that nobody has accepted turns a check off.
    pub fn is_binding(&self, record: &Record) -> bool {
        match record.state {
            None | Some(State::Accepted) => true,
            Some(State::Superseded) => {
                let is_undecided =
                    |edge: &Edge| matches!(self.records[edge.from].state, Some(State::Proposed | State::Rejected));
                let mut successors = self.graph.to(record.at, Verb::Supersedes).peekable();
                successors.peek().is_some() && successors.all(is_undecided)
            }
            Some(State::Proposed | State::Rejected | State::Deprecated) => false,
        }
    }

    /// The records that a file's name or stem may mean. `None` where it is not named like a record.
    pub fn candidates_by_name(&self, file: &str, from: &Record) -> Option<Vec<RecordId>> {
        // `rfc/0012-x.md` is another kind of document.
        let folder = paths::file_name(paths::parent(file.trim_end_matches('/')));
        let is_ours = ["", ".", ".."].contains(&folder)
            || self.logs.iter().any(|log| {
                paths::file_name(&log.dir) == folder || self.snapshot.has_folder(&paths::join(&log.dir, folder))
            });
        if !is_ours {
            return None;
        }
        let has_extension = Markup::of(file).is_some();
        let name =
            if has_extension { Name::of(file) } else { Name::read(paths::file_name(file.trim_end_matches('/'))) };
        // `ADR-20260301-2` is all that a dated record needs to go by.
        let found = self.nearest(self.with_name(&name.stem), from.log, from.sequence);
        match name.number() {
            _ if !found.is_empty() => Some(found),
            Some(id) => self
                .candidates(id, from.log, from.sequence, from.id.as_ref().map(|id| id.prefix.as_str()))
                .map(|found| if has_extension { Vec::new() } else { found }),
            None => (name.date().is_some() && from.name.date().is_some()).then_some(found),
        }
    }
}
