//! A log that is kept in one file. Each entry is a record whose text is a part of that file.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::classify::{Candidate, Evidence, FileKind};
use super::{Catalog, Destination, Page, Record, SequenceId, links};
use crate::base::{self, Place, paths, text, words};
use crate::config::Policy;
use crate::document::entries::{self, MIN_ENTRIES};
use crate::document::id::{Id, Written};
use crate::document::name::Name;
use crate::document::vocabulary::Dialect;
use crate::document::vocabulary::folders::{is_in_foreign_folder, is_log_name};
use crate::document::{Document, Keep};
use crate::markup::{BlockKind, Link, Markup};
use crate::snapshot::Snapshot;

/// Most files show in this many bytes that they have entries, so the commit hook need not parse the rest.
const OPENING_BYTES: usize = 8 * 1024;

/// A file of entries, as it was read.
pub struct Parts {
    pub entries: Vec<Arc<Document>>,
    /// What stands before the entries, or after them if only that has a table. It may be their index.
    pub outside: Option<Arc<Document>>,
}

impl Parts {
    pub fn of(file: &Document, dialect: &Dialect) -> Parts {
        let spans = file.entries();
        let has_table = |span: &base::Span| {
            file.body.blocks.iter().any(|block| block.kind == BlockKind::Table && span.contains(&block.span().start))
        };
        let outside = spans.first().zip(spans.last()).map(|(first, last)| {
            let (before, after) = (0..first.start, last.end..file.text.len());
            if has_table(&after) && !has_table(&before) { after } else { before }
        });
        Parts {
            entries: spans.into_par_iter().map(|span| Arc::new(file.entry(span, dialect))).collect(),
            outside: outside.map(|span| Arc::new(file.part(span, dialect))),
        }
    }

    /// The entries as records, and then what may be their index.
    pub(super) fn candidates(&self, snapshot: &Snapshot, path: &str, policy: &Policy) -> Vec<Candidate> {
        let candidate = |document: &Arc<Document>, name: Name, kind: FileKind| Candidate {
            page: Page::new(snapshot, path, Arc::clone(document)),
            id: name.number().map(|written| written.id(&policy.prefix)),
            name,
            is_folder: false,
            sequence: SequenceId::MAIN,
            kind,
        };
        let record = |entry: &Arc<Document>| Some(candidate(entry, name_of(entry)?, FileKind::Record(Evidence::Name)));
        let mut candidates: Vec<Candidate> = self.entries.par_iter().filter_map(record).collect();
        candidates.extend(self.outside.iter().map(|part| candidate(part, Name::read(""), FileKind::Index)));
        candidates
    }
}

/// The name that an entry would have as a file: its id as it is written, and the slug of its title.
fn name_of(entry: &Document) -> Option<Name> {
    let title = entry.title.as_ref()?;
    let (id, _) = title.claim.as_deref()?;
    let written = title.full.trim_start_matches(|c: char| !c.is_alphanumeric()).get(..id.end)?;
    let stem = format!("{written}-{}", words::slug(&title.text));
    let stem = stem.trim_end_matches('-');
    Some(Name::declared(stem, id.clone(), stem.len().min(id.end + 1)))
}

/// An entry's id as its heading has it. A bare number gets the log's prefix.
pub(super) fn entry_label(name: &Name, policy: &Policy) -> String {
    let written = name.lead().trim_end_matches('-');
    if written.starts_with(char::is_numeric) { format!("{}-{written}", policy.prefix) } else { written.to_owned() }
}

/// An address for each entry, with its id. Where entries share an id it has their whole names, and then a count.
pub(super) fn entry_addresses(candidates: &[Candidate], policy: &Policy) -> Vec<Box<str>> {
    let entries = || candidates.iter().filter(|it| it.is_record());
    let mut holders: HashMap<Option<&Id>, usize> = HashMap::default();
    entries().for_each(|entry| *holders.entry(entry.id.as_ref()).or_default() += 1);
    let mut taken: HashSet<String> = HashSet::default();
    let address = |(at, entry): (usize, &Candidate)| {
        let name =
            if holders[&entry.id.as_ref()] == 1 { entry_label(&entry.name, policy) } else { entry.name.stem.clone() };
        let count = if taken.insert(name.clone()) { String::new() } else { format!("-{}", at + 1) };
        format!("{}#{name}{count}", entry.path).into()
    };
    entries().enumerate().map(address).collect()
}

/// The address of each entry in `bytes`, which are some version of the file at `path`. Each has the entry's whole name.
pub fn addresses(path: &str, bytes: Vec<u8>) -> Vec<String> {
    let dialect = Dialect::default();
    let file = Document::read(base::decode(bytes), Markup::assumed(path), Keep::Metadata, &dialect);
    let names = file.entries().into_par_iter().filter_map(|span| name_of(&file.entry(span, &dialect)));
    names.map(|name| format!("{path}#{}", name.stem)).collect()
}

/// The file and the id in an entry's address.
pub(super) fn split_address(address: &str) -> Option<(&str, Written)> {
    let (file, name) = address.rsplit_once('#')?;
    Some((file, Written::read(name).filter(|_| Markup::of(file).is_some())?))
}

/// Whether a document is named as a folder of records would be, as `DECISIONS.md` and `docs/ADR.md` are.
pub(super) fn is_named_like_a_log(path: &str) -> bool {
    let stem = paths::stem(path);
    stem.starts_with(|c: char| "ADOado".contains(c)) && is_log_name(stem) && !is_in_foreign_folder(path)
}

/// Whether the file is a log without being named as one.
pub(super) fn has_prefixed_entries(snapshot: &Snapshot, path: &str) -> bool {
    let Some(text) = snapshot.text(path) else { return false };
    let has_entries = |text: &str| {
        Document::read(text.to_owned().into(), Markup::assumed(path), Keep::Metadata, &Dialect::default())
            .has_prefixed_entries()
    };
    entries::possible_prefixes(&text).nth(MIN_ENTRIES - 1).is_some()
        && (has_entries(text::head(&text, OPENING_BYTES)) || text.len() > OPENING_BYTES && has_entries(&text))
}

impl Record {
    /// What names it to a command, and to [`Catalog::record_at`]: its path, or `FILE#ID` for an entry.
    pub fn address(&self) -> &str {
        self.entry_address.as_deref().unwrap_or(&self.path)
    }

    pub fn is_entry(&self) -> bool {
        self.document.is_entry()
    }

    /// What a link to it has after the path: `#anchor` for an entry, and nothing for a file.
    pub fn fragment(&self) -> String {
        let anchor = if self.is_entry() { self.document.title_anchor() } else { None };
        anchor.map_or(String::new(), |anchor| format!("#{anchor}"))
    }

    /// The line of its file that it starts on.
    pub fn line(&self) -> usize {
        if self.is_entry() { self.headline().start().line } else { 1 }
    }
}

impl Catalog {
    /// The record that a file is, or the entries that it holds.
    pub fn records_in(&self, path: &str) -> &[Record] {
        if let Some(record) = self.record_at(path) {
            return if record.path == path { std::slice::from_ref(record) } else { &[] };
        }
        self.log_in(path).filter(|log| log.is_file).map_or(&[], |log| self.records_of(log))
    }

    /// The record whose text holds `place`.
    pub fn record_of(&self, place: &Place) -> Option<&Record> {
        let (records, at) = (self.records_in(&place.path), place.text.in_file(&place.span).start);
        let lines = |record: &Record| record.document.text.in_file(&(0..record.document.text.len()));
        let last = records[..records.partition_point(|record| lines(record).start <= at)].last();
        last.filter(|record| !record.is_entry() || lines(record).contains(&at))
    }

    /// The record that a link leads to. For an entry, that is the one with the link's anchor.
    pub fn linked_record(&self, link: &Link, destination: &Destination) -> Option<&Record> {
        let path = destination.found()?;
        self.record_at(path).or_else(|| {
            let anchor = Markup::of(path)?.syntax().anchor_asked_for(links::fragment(&link.destination)?)?;
            self.entry_with_anchor(path, &anchor)
        })
    }

    /// The destination of a link from the document at `from` to `record`.
    pub fn way_to(&self, from: &str, record: &Record) -> String {
        if record.is_entry() && from == record.path {
            return record.fragment();
        }
        links::destination_of_page(&self.snapshot, from, &record.path) + &record.fragment()
    }
}
