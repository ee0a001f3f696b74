//! What is usual in a log. It is learned once, and both the rules and the writing commands ask it, so that a
//! command never writes what a rule then refuses.

pub mod conventions;
mod field_style;
mod languages;
mod link_label;
mod markers;
pub mod names;
mod newest;
mod relations;
pub mod sections;
mod template;
pub mod vote;

use std::sync::OnceLock;

use foldhash::HashSet;

use self::relations::RelationStyle;
use super::{Catalog, Log, LogId, Record};
use crate::base::words;
use crate::document::id::Written;
use crate::document::name::Name;
use crate::document::{Document, State, Status};

pub use conventions::{Convention, Conventions, Sample};
pub use field_style::{DatePlace, FieldStyle};
pub use link_label::LinkLabel;
pub use markers::TemplateMarkers;
pub use newest::{NewestRecords, own_number};
pub use template::{Prompts, prose};
pub use vote::commonest;

/// A word is a log's own once this many records use it.
const OWN_WORD_USES: usize = 3;

/// What has been learned of a log so far. A check needs only some of it, so each part waits until it is asked for.
#[derive(Default)]
pub struct Learned {
    conventions: OnceLock<Conventions>,
    field_style: OnceLock<FieldStyle>,
    link_label: OnceLock<Option<LinkLabel>>,
    relation_style: OnceLock<RelationStyle>,
    prefix: OnceLock<Option<String>>,
    id_width: OnceLock<Option<usize>>,
    own_words: OnceLock<HashSet<String>>,
    markers: OnceLock<TemplateMarkers>,
    prompts: OnceLock<Prompts>,
}

#[derive(Clone, Copy)]
pub struct Style<'a> {
    log: &'a Log,
    records: &'a [Record],
}

impl Catalog {
    pub fn style(&self, log: LogId) -> Style<'_> {
        let log = &self.logs[log];
        Style { log, records: self.records_of(log) }
    }
}

impl<'a> Style<'a> {
    /// What nearly all records do, and so what the next one must.
    pub fn conventions(self) -> &'a Conventions {
        self.log.learned.conventions.get_or_init(|| Conventions::learn(&Sample::of(self.records), self.log, self.log))
    }

    /// How most records write their status and their fields.
    pub fn field_style(self) -> &'a FieldStyle {
        self.log.learned.field_style.get_or_init(|| FieldStyle::learn(self.records, &self.log.policy))
    }

    /// How records label their links to one another. `None` where no link shows it.
    pub fn link_label(self) -> Option<&'a LinkLabel> {
        self.log.learned.link_label.get_or_init(|| LinkLabel::learn(self.records)).as_ref()
    }

    pub fn relation_style(self) -> &'a RelationStyle {
        self.log.learned.relation_style.get_or_init(|| RelationStyle::learn(self.records, self.log))
    }

    /// The prefix of most ids. `None` in a log without numbers.
    pub fn prefix(self) -> Option<&'a str> {
        let learn = || {
            let ids = self.records.iter().filter_map(|record| record.id.as_ref());
            commonest(ids.map(|id| id.prefix.as_str())).map(str::to_owned)
        };
        self.log.learned.prefix.get_or_init(learn).as_deref()
    }

    /// How many digits most numbers are padded to, in names or else in titles.
    pub fn id_width(self) -> Option<usize> {
        *self.log.learned.id_width.get_or_init(|| {
            let written = |record: &Record| {
                let in_title = || Some(record.document.title.as_ref()?.claim.as_deref()?.0.clone());
                Name::of(&record.path).number().cloned().or_else(in_title).filter(Written::is_padded)
            };
            commonest(self.records.iter().filter_map(written).map(|id| id.digits.len()))
        })
    }

    /// Whether a status that gives no known state opens with a word that the template offers, or several records use.
    pub fn is_own_word(self, status: &Status) -> bool {
        let learn = || {
            let stateless = self.records.iter().filter(|record| record.state.is_none());
            let words =
                stateless.filter_map(|record| record.document.status()).map(|status| status.word.to_lowercase());
            let votes = vote::tally(words).into_iter();
            let offered = self.templates().flat_map(template::offered_states);
            votes.filter(|vote| vote.count >= OWN_WORD_USES).map(|vote| vote.value).chain(offered).collect()
        };
        self.log.learned.own_words.get_or_init(learn).contains(&status.word.to_lowercase())
    }

    fn templates(self) -> impl Iterator<Item = &'a Document> {
        self.log.templates.iter().map(|template| &*template.document)
    }

    /// Whether the template has a frontmatter key of this name.
    pub fn is_templates_key(self, name: &str) -> bool {
        self.templates().any(|template| template.valid_keys().iter().any(|key| key.name == name))
    }

    /// Whether the template calls the field with this folded key optional.
    pub fn is_optional(self, key: &str) -> bool {
        self.templates().any(|template| template::calls_optional(template, key))
    }

    /// Whether `title` is the template's. One that several records have is how the team heads them all.
    pub fn is_templates_title(self, title: &str) -> bool {
        let has_it = |document: &Document| document.title.as_ref().is_some_and(|own| own.full == title);
        self.templates().any(has_it) && self.records.iter().filter(|record| has_it(&record.document)).nth(1).is_none()
    }

    /// Whether `status` is still the template's choice of several states.
    pub fn is_templates_status(self, status: &Status) -> bool {
        let is_same = |template: &Document| template.status().is_some_and(|own| own.text == status.text);
        self.templates().any(is_same)
            && words::split(&status.text).filter(|word| State::spelled(word).is_some()).nth(1).is_some()
    }

    pub fn markers(self) -> &'a TemplateMarkers {
        self.log.learned.markers.get_or_init(|| TemplateMarkers::learn(&self.log.templates, self.records))
    }

    /// The paragraphs of the log's templates that are there to be replaced, each on one line.
    pub fn prompts(self) -> &'a Prompts {
        self.log.learned.prompts.get_or_init(|| Prompts::learn(&self.log.templates, self.records))
    }
}
