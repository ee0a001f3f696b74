//! Learns what nearly all of a log's records do.

use std::hash::Hash;

use foldhash::HashMap;

use super::{Log, Record};
use crate::base::{Level, words};
use crate::document::name::{Name, Scheme};
use crate::document::vocabulary::{self, Topic};
use crate::document::{Document, Heading, Reading, date};
use crate::markup::Markup;

const MIN_RECORDS: usize = 3;
const MIN_PERCENT: usize = 80;
/// A record has these only when there is something to put in them, however common they are.
const OPTIONAL_SECTIONS: [&str; 9] =
    ["references", "links", "moreinformation", "notes", "related", "seealso", "changelog", "reviews", "openquestions"];

#[derive(Debug, Clone, Default)]
pub struct Habits {
    /// By folder within the log, since a subfolder may have its own. `None` is the log as a whole.
    pub names: HashMap<Option<String>, NameHabits>,
    pub frontmatter: Option<Habit<()>>,
    pub status: Option<Habit<()>>,
    pub date: Option<Habit<()>>,
    pub iso_dates: Option<Habit<()>>,
    /// Each section's usual heading.
    pub sections: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub struct NameHabits {
    pub kind: Option<Habit<NameKind>>,
    pub prefix: Option<Habit<String>>,
    pub digits: Option<Habit<usize>>,
    pub plain_slugs: Option<Habit<()>>,
    /// How many records have each prefix.
    prefixes: HashMap<String, usize>,
}

#[derive(Debug, Clone)]
pub struct Habit<T> {
    pub value: T,
    pub kept_by: usize,
    pub of: usize,
    /// An error where every record before the change kept the habit.
    pub level: Level,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum NameKind {
    Numbered,
    Dated,
}

impl<T> Habit<T> {
    /// "every other record", or "41 of 44 records".
    pub fn keepers(&self) -> String {
        if self.kept_by == self.of {
            "all the other records".to_owned()
        } else {
            format!("{} of {} records", self.kept_by, self.of)
        }
    }
}

/// The records to learn from.
#[derive(Clone)]
pub struct Sample<'a> {
    pub records: Vec<&'a Record>,
    /// What the change made of those records, where they come from the before side.
    pub afterwards: Option<Vec<&'a Record>>,
}

impl<'a> Sample<'a> {
    /// `trait_of` gives `None` for a record that has no say, and `Some(None)` for one that is garbled on the point.
    fn habit<T: Eq + Hash + Ord>(&self, trait_of: impl Fn(&Record) -> Option<Option<T>>) -> Option<Habit<T>> {
        let mut votes: HashMap<T, usize> = HashMap::default();
        let mut of = 0;
        for value in self.records.iter().filter_map(|record| trait_of(record)) {
            of += 1;
            value.into_iter().for_each(|value| *votes.entry(value).or_default() += 1);
        }
        let (value, kept_by) =
            votes.into_iter().find(|(_, votes)| of >= MIN_RECORDS && votes * 100 >= of * MIN_PERCENT)?;
        let afterwards = self.afterwards.as_deref().unwrap_or_default();
        let moved_off =
            afterwards.iter().filter(|record| trait_of(record).is_some_and(|now| now.as_ref() != Some(&value))).count();
        let level = if self.afterwards.is_some() && kept_by == of { Level::Error } else { Level::Warning };
        (moved_off * 2 <= afterwards.len()).then_some(Habit { value, kept_by, of, level })
    }

    fn having(&self, holds: impl Fn(&Document) -> Option<bool>) -> Option<Habit<()>> {
        self.habit(|record| {
            holds(&record.document)
                .filter(|_| record.document.markup == Markup::Markdown)
                .map(|holds| holds.then_some(()))
        })
    }

    fn names(&self) -> NameHabits {
        let mut prefixes: HashMap<String, usize> = HashMap::default();
        for prefix in self.records.iter().filter_map(|record| written_prefix(&record.name)) {
            *prefixes.entry(prefix.to_owned()).or_default() += 1;
        }
        NameHabits {
            kind: self.habit(|record| Some(name_kind(&record.name))),
            prefix: self.habit(|record| written_prefix(&record.name).map(|prefix| Some(prefix.to_owned()))),
            digits: self.digits(),
            plain_slugs: self.habit(|record| Some(is_plain_slug(record.name.slug()).then_some(()))),
            prefixes,
        }
    }

    /// Only a log that pads its numbers has a width: `7` and `12` are one habit.
    fn digits(&self) -> Option<Habit<usize>> {
        let habit = self.habit(|record| record.name.number().map(|id| Some(id.digits.len())))?;
        self.records
            .iter()
            .any(|record| record.name.number().is_some_and(|id| id.is_padded() && id.digits.len() == habit.value))
            .then_some(habit)
    }

    fn sections(&self) -> Vec<String> {
        let read: Vec<&Document> =
            self.records.iter().map(|record| &*record.document).filter(|document| document.is_read_in_full()).collect();
        // A section that nearly all records have is in one of the first few.
        let mut candidates: Vec<(&str, &str)> = Vec::new();
        for (_, heading) in
            read.iter().step_by(read.len().div_ceil(8).max(1)).flat_map(|document| document.top_sections().take(30))
        {
            if !vocabulary::is_header_section(&heading.key)
                && !OPTIONAL_SECTIONS.contains(&heading.key.as_str())
                && !candidates.iter().any(|(key, _)| is_same_section(key, &heading.key))
            {
                candidates.push((&heading.key, &heading.text));
            }
        }
        let is_habit = |key: &str| {
            self.having(|document| {
                document
                    .is_read_in_full()
                    .then(|| kindred_section(document, key).is_some_and(|at| !document.section_blocks(at).is_empty()))
            })
        };
        candidates
            .into_iter()
            .filter(|(key, _)| is_habit(key).is_some())
            .map(|(_, heading)| heading.to_owned())
            .collect()
    }

    fn by_folder(&self, log: &Log, now: &Log) -> HashMap<String, Sample<'a>> {
        let mut folders: HashMap<String, Sample> = HashMap::default();
        let empty = Sample { records: Vec::new(), afterwards: self.afterwards.as_ref().map(|_| Vec::new()) };
        for group in self.records.chunk_by(|a, b| a.folder() == b.folder()) {
            folders.entry(log.folder_of(group[0]).to_owned()).or_insert_with(|| empty.clone()).records.extend(group);
        }
        for record in self.afterwards.iter().flatten() {
            folders
                .get_mut(now.folder_of(record))
                .and_then(|sample| sample.afterwards.as_mut())
                .into_iter()
                .for_each(|afterwards| afterwards.push(record));
        }
        folders
    }
}

impl Habits {
    /// Learns from `sample`, whose records are those of `log`. `now` is that log on the after side.
    pub fn learn(sample: &Sample, log: &Log, now: &Log) -> Habits {
        let (sections, habits) = rayon::join(|| sample.sections(), || Habits::learn_header(sample, log, now));
        Habits { sections, ..habits }
    }

    fn learn_header(sample: &Sample, log: &Log, now: &Log) -> Habits {
        let mut names: HashMap<Option<String>, NameHabits> = HashMap::default();
        let folders = sample.by_folder(log, now);
        if folders.len() > 1 {
            names.extend(
                folders
                    .into_iter()
                    .filter(|(_, sample)| sample.records.len() >= MIN_RECORDS)
                    .map(|(folder, sample)| (Some(folder), sample.names())),
            );
        }
        names.insert(None, sample.names());
        let is_iso = |text: &str| date::read(text).kind == date::Kind::Iso;
        Habits {
            names,
            frontmatter: sample
                .having(|document| Some(document.frontmatter.is_some() && !document.has_invalid_frontmatter())),
            status: sample
                .having(|document| Some(document.status().is_some_and(|status| status.reading != Reading::Template))),
            date: sample.having(|document| Some(document.has_date())),
            iso_dates: sample.having(|document| document.date_field().map(|field| is_iso(&field.text))),
            sections: Vec::new(),
        }
    }

    pub fn names_in(&self, folder: &str) -> Option<&NameHabits> {
        let own = (self.names.len() > 1).then(|| self.names.get(&Some(folder.to_owned()))).flatten();
        own.or(self.names.get(&None))
    }

    /// The habits in words.
    pub fn describe(&self) -> Vec<String> {
        let flags = [
            (&self.frontmatter, "frontmatter"),
            (&self.status, "a status"),
            (&self.date, "a date"),
            (&self.iso_dates, "ISO dates"),
        ];
        let names = self.names.get(&None).and_then(NameHabits::shape).map(|shape| format!("names like {shape}"));
        let sections = (!self.sections.is_empty()).then(|| format!("sections {}", self.sections.join(", ")));
        names
            .into_iter()
            .chain(flags.iter().filter(|(habit, _)| habit.is_some()).map(|(_, name)| (*name).to_owned()))
            .chain(sections)
            .collect()
    }
}

impl NameHabits {
    /// Whether several records have this prefix, which makes it a series and not a slip.
    pub fn has_own_sequence(&self, prefix: &str) -> bool {
        self.prefixes.get(prefix).is_some_and(|count| *count > 1)
    }

    /// Such as `ADR-NNNN-slug`.
    pub fn shape(&self) -> Option<String> {
        let prefix = self.prefix.as_ref().map_or("", |habit| &habit.value);
        Some(match self.kind.as_ref()?.value {
            NameKind::Numbered => {
                format!("{prefix}{}-slug", "N".repeat(self.digits.as_ref().map_or(1, |habit| habit.value)))
            }
            NameKind::Dated => "DATE-slug".to_owned(),
        })
    }
}

pub fn name_kind(name: &Name) -> Option<NameKind> {
    match name.scheme {
        Scheme::Numbered(_) => Some(NameKind::Numbered),
        Scheme::Dated(_) => Some(NameKind::Dated),
        Scheme::Plain => None,
    }
}

/// What stands before the number, as written.
pub fn written_prefix(name: &Name) -> Option<&str> {
    name.number().map(|id| &name.stem[..id.digits.start])
}

pub fn is_plain_slug(slug: &str) -> bool {
    !slug.contains(|c: char| c.is_uppercase() || c.is_whitespace() || c == '_')
}

fn is_same_section(a: &str, b: &str) -> bool {
    a.trim_end_matches('s') == b.trim_end_matches('s') || Topic::of(a).is_some_and(|topic| Topic::of(b) == Some(topic))
}

/// The section with this key, one on the same topic, or one whose heading goes on from it.
pub fn kindred_section(document: &Document, key: &str) -> Option<usize> {
    let find =
        |is_it: &dyn Fn(&Heading) -> bool| document.sections().find(|(_, heading)| is_it(heading)).map(|(at, _)| at);
    find(&|heading| heading.key == key).or_else(|| find(&|heading| is_same_section(&heading.key, key))).or_else(|| {
        find(&|heading| {
            heading.key.starts_with(key) || words::split(&heading.text).any(|word| word.eq_ignore_ascii_case(key))
        })
    })
}
