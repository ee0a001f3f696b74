//! Learns what nearly all of a log's records do.

use std::hash::Hash;

use foldhash::HashMap;

use super::names::NameHabits;
use super::sections::{self, UsualSection};
use super::vote;
use crate::base::Level;
use crate::document::{Document, Reading, date};
use crate::log::{Log, Record};

const MIN_RECORDS: usize = 3;
const MIN_PERCENT: usize = 80;

#[derive(Debug, Clone, Default)]
pub struct Habits {
    names: NameHabits,
    /// By folder within the log, since a subfolder may name its records in its own way.
    names_by_folder: HashMap<String, NameHabits>,
    pub frontmatter: Option<Habit<()>>,
    pub status: Option<Habit<()>>,
    pub date: Option<Habit<()>>,
    pub iso_dates: Option<Habit<()>>,
    /// Titles open with the record's number, and no prefix.
    pub numbered_titles: Option<Habit<()>>,
    pub sections: Vec<UsualSection>,
}

#[derive(Debug, Clone)]
pub struct Habit<T> {
    pub value: T,
    pub kept_by: usize,
    pub of: usize,
    /// An error where every record before the change kept the habit.
    pub level: Level,
}

impl<T> Habit<T> {
    /// "all the other records", or "41 of 44 records".
    pub fn keepers(&self) -> String {
        if self.kept_by == self.of {
            "all the other records".to_owned()
        } else {
            format!("{} of {} records", self.kept_by, self.of)
        }
    }
}

/// What one record does on one point.
#[derive(PartialEq)]
pub(super) enum Stance<T> {
    /// The point does not concern it, as a number's width does not concern a dated name.
    NoSay,
    /// It does nothing that could be a habit.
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

    pub(super) fn habit<T: Eq + Hash>(&self, stance: impl Fn(&'a Record) -> Stance<T>) -> Option<Habit<T>> {
        let mut of = 0;
        let mut values = Vec::with_capacity(self.records.len());
        for record in &self.records {
            match stance(record) {
                Stance::NoSay => continue,
                Stance::Lacks => {}
                Stance::Has(value) => values.push(value),
            }
            of += 1;
        }
        let vote::Vote { value, count: kept_by, .. } = vote::tally(values).into_iter().next()?;
        if of < MIN_RECORDS || kept_by * 100 < of * MIN_PERCENT {
            return None;
        }
        let Some(afterwards) = &self.afterwards else {
            return Some(Habit { value, kept_by, of, level: Level::Warning });
        };
        // A change that takes most records off a habit ends it on purpose.
        let departed = afterwards.iter().filter(|record| match stance(record) {
            Stance::NoSay => false,
            Stance::Lacks => true,
            Stance::Has(now) => now != value,
        });
        if departed.count() * 2 > afterwards.len() {
            return None;
        }
        Some(Habit { value, kept_by, of, level: if kept_by == of { Level::Error } else { Level::Warning } })
    }

    /// The habit of having something. `holds` gives `None` for a document that has no say.
    pub(super) fn having(&self, holds: impl Fn(&Document) -> Option<bool>) -> Option<Habit<()>> {
        self.habit(|record| match holds(&record.document) {
            None => Stance::NoSay,
            Some(false) => Stance::Lacks,
            Some(true) => Stance::Has(()),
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

impl Habits {
    /// Learns from `sample`, whose records are those of `log`. `now` is that log on the after side, and says
    /// whether habits are learned at all.
    pub fn learn(sample: &Sample, log: &Log, now: &Log) -> Habits {
        if !now.policy.learns {
            return Habits::default();
        }
        let (sections, habits) = rayon::join(|| sections::learn(sample), || Habits::learn_header(sample, log, now));
        Habits { sections, ..habits }
    }

    fn learn_header(sample: &Sample, log: &Log, now: &Log) -> Habits {
        let mut names_by_folder = HashMap::default();
        let folders = sample.by_folder(log, now);
        for (folder, own) in &folders {
            if folders.len() > 1 && own.records.len() >= MIN_RECORDS {
                names_by_folder.insert((*folder).to_owned(), NameHabits::learn(own));
            }
        }
        // `default-state` says that a record may go without a status.
        let status = match now.policy.default_state {
            Some(_) => None,
            None => sample.having(|document| Some(has_status(document))),
        };
        Habits {
            names: NameHabits::learn(sample),
            names_by_folder,
            frontmatter: sample.having(|document| Some(has_frontmatter(document))),
            status,
            numbered_titles: sample.habit(title_numbering),
            date: sample.having(|document| Some(document.has_date())),
            iso_dates: sample.having(|document| Some(date::read(&document.date_field()?.text).kind == date::Kind::Iso)),
            sections: Vec::new(),
        }
    }

    /// `folder` is a path from the log's root.
    pub fn names_in(&self, folder: &str) -> &NameHabits {
        self.names_by_folder.get(folder).unwrap_or(&self.names)
    }

    /// The habits in words.
    pub fn describe(&self) -> Vec<String> {
        let mut described: Vec<String> =
            self.names.shape().map(|shape| format!("names like {shape}")).into_iter().collect();
        for (habit, name) in [
            (&self.frontmatter, "frontmatter"),
            (&self.status, "a status"),
            (&self.date, "a date"),
            (&self.iso_dates, "ISO dates"),
        ] {
            if habit.is_some() {
                described.push(name.to_owned());
            }
        }
        if !self.sections.is_empty() {
            let names: Vec<&str> = self.sections.iter().map(|section| section.name.as_str()).collect();
            described.push(format!("sections {}", names.join(", ")));
        }
        described
    }
}

fn title_numbering(record: &Record) -> Stance<()> {
    let (Some(id), Some(title)) = (&record.id, &record.document.title) else { return Stance::NoSay };
    let number = match title.claim.as_deref() {
        Some((written, _)) => written.prefix.is_empty().then_some(written.number),
        None => title.bare_number().map(|written| written.number),
    };
    if number == Some(id.number) { Stance::Has(()) } else { Stance::Lacks }
}

fn has_frontmatter(document: &Document) -> bool {
    document.frontmatter.is_some() && !document.has_invalid_frontmatter()
}

fn has_status(document: &Document) -> bool {
    document.status().is_some_and(|status| status.reading != Reading::Template)
}
