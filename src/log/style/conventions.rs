//! Learns what nearly all of a log's records do.

use std::hash::Hash;

use foldhash::HashMap;

use super::names::NameConventions;
use super::sections::{self, UsualSection};
use super::vote;
use crate::base::Level;
use crate::document::{Document, StatusKind, date};
use crate::log::{Log, Record};

/// Something is a habit once there are this many records, and this share of them keep it.
const MIN_RECORDS: usize = 3;
const MIN_PERCENT: usize = 80;

#[derive(Debug, Clone, Default)]
pub struct Conventions {
    names: NameConventions,
    /// The names of each folder within the log, since a subfolder may name its records in its own way.
    names_by_folder: HashMap<String, NameConventions>,
    pub frontmatter: Option<Convention<()>>,
    pub status: Option<Convention<()>>,
    pub date: Option<Convention<()>>,
    pub iso_dates: Option<Convention<()>>,
    /// Titles open with the record's number, and no prefix.
    pub numbered_titles: Option<Convention<()>>,
    pub sections: Vec<UsualSection>,
}

#[derive(Debug, Clone)]
pub struct Convention<T> {
    pub value: T,
    pub kept_by: usize,
    pub of: usize,
    /// An error where every record before the change kept the convention.
    pub level: Level,
}

impl<T> Convention<T> {
    /// "all the other records", or "41 of 44 records".
    pub fn keepers(&self) -> String {
        let Convention { kept_by, of, .. } = self;
        if kept_by == of { "all the other records".to_owned() } else { format!("{kept_by} of {of} records") }
    }
}

/// What one record does on one point.
#[derive(PartialEq)]
pub(super) enum Practice<T> {
    /// The point does not concern it, as a number's width does not concern a dated name.
    NoSay,
    /// It does nothing that could be a convention.
    Lacks,
    Has(T),
}

/// The records to learn from.
#[derive(Clone)]
pub struct Sample<'a> {
    pub records: Vec<&'a Record>,
    /// What the change made of those records, where they come from the before side.
    pub afterwards: Option<Vec<&'a Record>>,
}

impl<'a> Sample<'a> {
    pub fn of(records: &'a [Record]) -> Sample<'a> {
        Sample { records: records.iter().collect(), afterwards: None }
    }

    pub(super) fn convention<T: Eq + Hash>(&self, stance: impl Fn(&'a Record) -> Practice<T>) -> Option<Convention<T>> {
        let mut of = 0;
        let mut values = Vec::with_capacity(self.records.len());
        for record in &self.records {
            match stance(record) {
                Practice::NoSay => continue,
                Practice::Lacks => {}
                Practice::Has(value) => values.push(value),
            }
            of += 1;
            // Most points that are asked about are no habit, which a fifth of the records can show.
            if (of - values.len()) * 100 > self.records.len() * (100 - MIN_PERCENT) {
                return None;
            }
        }
        let vote::Vote { value, count: kept_by } = vote::tally(values).into_iter().next()?;
        if of < MIN_RECORDS || kept_by * 100 < of * MIN_PERCENT {
            return None;
        }
        let Some(afterwards) = &self.afterwards else {
            return Some(Convention { value, kept_by, of, level: Level::Warning });
        };
        // A change that takes most records off a convention ends it on purpose.
        let departed = afterwards.iter().filter(|record| match stance(record) {
            Practice::NoSay => false,
            Practice::Lacks => true,
            Practice::Has(now) => now != value,
        });
        if departed.count() * 2 > afterwards.len() {
            return None;
        }
        Some(Convention { value, kept_by, of, level: if kept_by == of { Level::Error } else { Level::Warning } })
    }

    /// The convention of having something. `holds` gives `None` for a document that has no say.
    pub(super) fn having(&self, holds: impl Fn(&Document) -> Option<bool>) -> Option<Convention<()>> {
        self.convention(|record| match holds(&record.document) {
            None => Practice::NoSay,
            Some(false) => Practice::Lacks,
            Some(true) => Practice::Has(()),
        })
    }

    fn by_folder(&self, log: &'a Log, now: &'a Log) -> HashMap<&'a str, Sample<'a>> {
        let mut folders: HashMap<&str, Sample> = HashMap::default();
        let empty = Sample { records: Vec::new(), afterwards: self.afterwards.as_ref().map(|_| Vec::new()) };
        for group in self.records.chunk_by(|a, b| a.folder() == b.folder()) {
            folders.entry(log.folder_of(group[0])).or_insert_with(|| empty.clone()).records.extend(group);
        }
        for record in self.afterwards.iter().flatten() {
            if let Some(Sample { afterwards: Some(afterwards), .. }) = folders.get_mut(now.folder_of(record)) {
                afterwards.push(record);
            }
        }
        folders
    }
}

impl Conventions {
    /// Learns from `sample`, whose records are those of `log`. `now` is that log on the after side, and says
    /// whether conventions are learned at all.
    pub fn learn(sample: &Sample, log: &Log, now: &Log) -> Conventions {
        if !now.policy.learns {
            return Conventions::default();
        }
        let (sections, conventions) =
            rayon::join(|| sections::learn(sample), || Conventions::learn_header(sample, log, now));
        Conventions { sections, ..conventions }
    }

    fn learn_header(sample: &Sample, log: &Log, now: &Log) -> Conventions {
        let mut names_by_folder = HashMap::default();
        let folders = sample.by_folder(log, now);
        for (folder, own) in &folders {
            if folders.len() > 1 && own.records.len() >= MIN_RECORDS {
                names_by_folder.insert((*folder).to_owned(), NameConventions::learn(own));
            }
        }
        // `default-state` says that a record may go without a status.
        let status = match now.policy.default_state {
            Some(_) => None,
            None => sample.having(|document| Some(has_status(document))),
        };
        Conventions {
            names: NameConventions::learn(sample),
            names_by_folder,
            frontmatter: sample.having(|document| Some(has_frontmatter(document))),
            status,
            numbered_titles: sample.convention(title_numbering),
            date: sample.having(|document| Some(document.has_date())).map(only_warns),
            iso_dates: sample
                .having(|document| Some(date::read(&document.date_field()?.text).kind == date::DateKind::Iso))
                .map(only_warns),
            sections: Vec::new(),
        }
    }

    /// `folder` is a path from the log's root.
    pub fn names_in(&self, folder: &str) -> &NameConventions {
        self.names_by_folder.get(folder).unwrap_or(&self.names)
    }

    /// The conventions in words.
    pub fn describe(&self) -> Vec<String> {
        let mut described = Vec::from_iter(self.names.shape().map(|shape| format!("names like {shape}")));
        let parts = [
            (&self.frontmatter, "frontmatter"),
            (&self.status, "a status"),
            (&self.date, "a date"),
            (&self.iso_dates, "ISO dates"),
        ];
        described.extend(parts.iter().filter(|(part, _)| part.is_some()).map(|(_, name)| name.to_string()));
        if !self.sections.is_empty() {
            let names: Vec<&str> = self.sections.iter().map(|section| section.name.as_str()).collect();
            described.push(format!("sections {}", names.join(", ")));
        }
        described
    }
}

fn title_numbering(record: &Record) -> Practice<()> {
    let (Some(id), Some(title)) = (&record.id, &record.document.title) else { return Practice::NoSay };
    let number = match title.claim.as_deref() {
        Some((written, _)) => written.prefix.is_empty().then_some(written.number),
        None => title.bare_number().map(|written| written.number),
    };
    if number == Some(id.number) { Practice::Has(()) } else { Practice::Lacks }
}

fn has_frontmatter(document: &Document) -> bool {
    document.frontmatter.is_some() && !document.has_invalid_frontmatter()
}

fn has_status(document: &Document) -> bool {
    document.status().is_some_and(|status| status.kind != StatusKind::Template)
}

/// Git knows when a record was written, so no change fails for a date that nobody asked for.
fn only_warns(convention: Convention<()>) -> Convention<()> {
    Convention { level: Level::Warning, ..convention }
}
