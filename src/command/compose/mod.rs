//! Writes the name and the text of a new record, from the log's template, its profile or its newest record.

mod fields;
mod header;
mod name;
mod sections;
mod shared;
mod skeleton;

pub use fields::GivenField;
pub use sections::GivenText;

use super::Signature;
use crate::base::{Result, paths};
use crate::config::Values;
use crate::document::vocabulary::Topic;
use crate::document::{Document, State};
use crate::load::Side;
use crate::log::Log;
use crate::log::style::{FieldStyle, NewestRecords};
use crate::markup::Markup;

/// What a new record is to say.
#[derive(Debug, Clone)]
pub struct Request {
    pub title: String,
    pub state: State,
    pub content: GivenText,
    /// Further frontmatter, which is written where the log's records have room for it.
    pub keys: Vec<(&'static str, String)>,
    /// The fields that the user asked for, which must be written.
    pub fields: Vec<GivenField>,
    /// The number to give the record, instead of the next free one.
    pub number: Option<u64>,
    /// The date to give the record, instead of the day of the command.
    pub date: Option<String>,
}

impl Request {
    pub fn new(title: String, state: State, content: GivenText) -> Request {
        Request { title, state, content, keys: Vec::new(), fields: Vec::new(), number: None, date: None }
    }
}

pub struct Composer<'a> {
    log: &'a Log,
    request: &'a Request,
    signature: &'a Signature,
    field_style: &'a FieldStyle,
    newest: &'a NewestRecords<'a>,
    number: u64,
    extension: &'a str,
}

impl<'a> Composer<'a> {
    /// A composer for the record that `request` asks for. `number` is used only where the log numbers its records.
    pub fn new(
        side: &'a Side,
        log: &'a Log,
        newest: &'a NewestRecords<'a>,
        number: u64,
        request: &'a Request,
        signature: &'a Signature,
    ) -> Composer<'a> {
        let field_style = side.style(log.at).field_style();
        let model = newest.newest().filter(|model| model.document.is_read_in_full());
        let extension = model.map_or("md", |model| paths::extension(&model.path));
        Composer { log, request, signature, field_style, newest, number, extension }
    }

    /// The documents of the log's newest records, newest first.
    fn models(&self) -> impl Iterator<Item = &'a Document> {
        self.newest.models.iter().map(|record| &*record.document)
    }

    /// The usual name of a section, in the language of the log's headings.
    fn section_name(&self, topic: Topic) -> &'static str {
        self.field_style.languages.sections.sections(topic).first()
    }

    fn markup(&self) -> Markup {
        Markup::assumed(&format!(".{}", self.extension))
    }

    fn values<'v>(&'v self, text: &'v str) -> Values<'v> {
        Values { prefix: self.newest.prefix(), number: Some(self.number), date: &self.signature.date, text }
    }

    pub fn text(&self, path: &str) -> Result<String> {
        let (skeleton, origin) = self.skeleton(path);
        let headed = self.fill_header(&skeleton, origin);
        let text = self.fill_sections(&self.parse(&headed), origin)?;
        let text = self.with_shared_lines(text);
        let text = self.ask_for_required_fields(self.fill_given_fields(text)?)?;
        Ok(text.replace('\n', self.newest.newest().map_or("\n", |record| record.document.text.newline())))
    }

    fn parse(&self, text: &str) -> Document {
        Document::parse_in(text, self.markup(), &self.log.policy.dialect)
    }
}
