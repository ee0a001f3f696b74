//! The records that a new one joins, and what it takes after them.

use super::names::NameConventions;
use super::{Style, commonest, sections};
use crate::document::vocabulary::{self, Topic};
use crate::document::{Document, State};
use crate::log::{Record, SequenceId};
use crate::markup::BlockKind;

/// How many of the newest records are models.
const MODELS: usize = 5;

/// A new record takes after the newest of its series, but on any point where the log has a convention, the convention wins.
pub struct NewestRecords<'a> {
    style: Style<'a>,
    /// Where a new record goes.
    pub folder: String,
    /// The newest readable records, newest first.
    pub models: Vec<&'a Record>,
}

impl<'a> Style<'a> {
    /// The series of a new record in `state`, for someone who works in the folder `cwd`.
    pub fn newest(self, cwd: &str, state: State) -> NewestRecords<'a> {
        let log = self.log;
        let near =
            [cwd, &log.dir].into_iter().find(|folder| self.records.iter().any(|record| record.folder() == *folder));
        let folder = near.or_else(|| commonest(self.records.iter().map(Record::folder))).unwrap_or(&log.dir);
        // A log that files by state has one series across its folders.
        let home = log.home_of(state);
        let mut models: Vec<&Record> = self.records.iter().filter(|record| !log.predates_style(record)).collect();
        models.retain(|record| home.is_some() || record.folder() == folder);
        let usual = commonest(models.iter().map(|record| name_form(record)));
        models.retain(|record| Some(name_form(record)) == usual);
        models.sort_by(|a, b| b.order().cmp(&a.order()));
        models.sort_by_key(|record| !is_sound(record));
        models.truncate(MODELS);
        NewestRecords { style: self, folder: home.unwrap_or_else(|| folder.to_owned()), models }
    }
}

/// What the names of one series share: whether they follow a scheme, their prefix, and where their number starts.
fn name_form(record: &Record) -> (bool, Option<&str>, Option<usize>) {
    let prefix = record.id.as_ref().map(|id| id.prefix.as_str());
    (record.name.follows_a_scheme(), prefix, record.name.number().map(|id| id.digits.start))
}

fn is_sound(record: &Record) -> bool {
    record.document.is_read_in_full() && !record.document.has_invalid_frontmatter() && record.title().is_some()
}

impl<'a> NewestRecords<'a> {
    pub fn newest(&self) -> Option<&'a Record> {
        self.models.first().copied()
    }

    pub fn sequence(&self) -> SequenceId {
        self.newest().map_or(SequenceId::MAIN, |record| record.sequence)
    }

    pub fn prefix(&self) -> &'a str {
        let policy = &self.style.log.policy;
        match self.newest().and_then(|record| record.id.as_ref()) {
            Some(id) if policy.filename.is_empty() || self.style.log.is_file => &id.prefix,
            _ => &policy.prefix,
        }
    }

    /// How many digits the number in a name has.
    pub fn digits(&self) -> usize {
        let convention = self.names().and_then(|names| names.digits.as_ref()).map(|convention| convention.value);
        let widths = self.models.iter().filter_map(|record| record.name.number()).map(|id| id.digits.len());
        convention.or_else(|| commonest(widths)).unwrap_or(1)
    }

    /// What joins the words of a slug. `None` where names have no slug.
    pub fn joiner(&self) -> Option<char> {
        let slugs = || self.models.iter().map(|record| record.name.slug());
        if slugs().all(str::is_empty) {
            return None;
        }
        if self.names().is_some_and(|names| names.plain_slugs.is_some()) {
            return Some('-');
        }
        Some(commonest(slugs().flat_map(str::chars).filter(|c| "-_ ".contains(*c))).unwrap_or('-'))
    }

    fn names(&self) -> Option<&'a NameConventions> {
        Some(self.style.conventions().names_in(self.style.log.folder_of(self.newest()?)))
    }

    /// What stands before the words of the title of record `number`, such as `ADR-0007: `.
    pub fn title_lead(&self, number: u64) -> String {
        commonest(self.models.iter().filter_map(|record| title_lead(record, number))).unwrap_or_default()
    }

    /// Where names are dated and only titles are numbered, the number after the highest.
    pub fn next_title_number(&self) -> Option<u64> {
        self.newest().filter(|record| record.id.is_none()).and_then(own_number)?;
        self.style.records.iter().filter_map(own_number).max()?.checked_add(1)
    }

    /// The marker of the bullets in a body.
    pub fn bullet(&self) -> Option<char> {
        let documents = self.models.iter().map(|record| &record.document).filter(|_| self.style.log.policy.learns);
        let markers = documents.flat_map(|document| {
            let items = document.body.blocks.iter().filter(|block| block.kind == BlockKind::Item && block.depth == 1);
            items.filter_map(|item| document.text[document.text.line_at(item.span().start)].chars().next())
        });
        commonest(markers.filter(|marker| "-*+".contains(*marker)))
    }

    /// Whether there are several models, and each has something.
    pub fn all_have(&self, has: impl Fn(&Document) -> bool) -> bool {
        self.models.len() > 1 && self.models.iter().all(|record| has(&record.document))
    }

    /// Whether the settings, a template or most of the models have a section on `topic`.
    pub fn has_topic(&self, topic: Topic) -> bool {
        let log = self.style.log;
        log.policy.declared_sections().any(|name| Topic::of(&vocabulary::section_key(name.first())) == Some(topic))
            || log.templates.iter().any(|template| template.document.section_on(topic).is_some())
            || self.shares(|document| document.section_on(topic).is_some())
    }

    /// Whether most of the models have something.
    pub fn shares(&self, has: impl Fn(&Document) -> bool) -> bool {
        self.models.iter().filter(|record| has(&record.document)).count() * 2 > self.models.len()
    }

    pub fn has_dates(&self) -> bool {
        self.style.conventions().date.is_some() || self.shares(Document::has_date)
    }

    /// Whether `document` goes without a context, decision or consequences that nearly all of the log's records have.
    pub fn lacks_an_essential(&self, document: &Document) -> bool {
        let mut essentials = self.style.conventions().sections.iter().filter(|usual| usual.is_essential());
        essentials.any(|usual| sections::kindred(document, &usual.key).is_none())
    }

    pub fn has_section(&self, key: &str) -> bool {
        self.style.conventions().sections.iter().any(|usual| sections::is_same(&usual.key, key))
            || self.shares(|document| sections::kindred(document, key).is_some())
    }
}

/// The number in a record's name, or else in its title.
pub fn own_number(record: &Record) -> Option<u64> {
    record.id.as_ref().map(|id| id.number).or_else(|| Some(record.document.title.as_ref()?.claim.as_deref()?.0.number))
}

fn title_lead(model: &Record, number: u64) -> Option<String> {
    let title = model.document.title.as_ref()?;
    if let Some(bare) = model.bare_title_number() {
        return Some(bare.respell(number) + " ");
    }
    let lead = title.full.strip_suffix(&title.text);
    let Some((id, _)) = title.claim.as_deref() else {
        return Some(lead.filter(|lead| !lead.contains(char::is_numeric)).unwrap_or("").to_owned());
    };
    let lead = lead?;
    let digits = lead.find(&format!("{:01$}", id.number, id.digits.len()))?;
    // A title that is only an id shows no separator.
    let after_id = if title.text.is_empty() { ": " } else { lead.get(digits + id.end - id.digits.start..)? };
    Some(format!("{}{}{after_id}", &lead[..digits], id.respell(number)))
}
