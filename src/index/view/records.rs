//! The records as a template reads them. What costs time is worked out once, and only if it is asked for.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::format::{self, Format};
use crate::base::{paths, phrasing, words};
use crate::document::vocabulary::{self, Topic};
use crate::document::{Document, digest};
use crate::log::{AmendmentJson, Catalog, Description, LogId, Record, RecordId, Relations, links};
use crate::template::{IsPath, Object, Value, Vocabulary};

#[rustfmt::skip]
const NAMES: [&str; 18] = [
    "id", "title", "status", "status_text", "date", "tags", "file", "log", "number", "link", "styled_title", "fields",
    "relations", "sections", "source", "title_source", "decision_summary", "amendments",
];

pub const VOCABULARY: Vocabulary = Vocabulary { record: &NAMES, relations: &Relations::NAMES };

/// What all the records of one view share.
struct ViewData {
    catalog: Arc<Catalog>,
    /// The view's file.
    path: String,
    format: Format,
    relations: OnceLock<Relations>,
}

pub fn path_test(catalog: &Arc<Catalog>) -> IsPath {
    let catalog = Arc::clone(catalog);
    Arc::new(move |written, from| catalog.names_existing_path(written, from))
}

/// The records of `log`, by id, as seen from the file at `path`.
pub fn all(catalog: &Arc<Catalog>, log: LogId, path: &str) -> Vec<(RecordId, Value)> {
    let format = Format::of(path);
    let view =
        Arc::new(ViewData { catalog: Arc::clone(catalog), path: path.to_owned(), format, relations: OnceLock::new() });
    let mut records: Vec<&Record> = catalog.records_of(&catalog.logs[log]).iter().collect();
    records.sort_by(|a, b| a.order().cmp(&b.order()));
    let shown = records.par_iter().with_min_len(128).map(|record| {
        let shown = RecordObject::new(&view, record.at);
        // Nearly every template reads these, and here they are made on all cores.
        shown.description();
        if !path.is_empty() {
            shown.link();
        }
        (record.at, Value::object(shown))
    });
    shown.collect()
}

struct RecordObject {
    view: Arc<ViewData>,
    at: RecordId,
    /// True at the other end of a relation, so that printing a record comes to an end.
    prints_as_id: bool,
    description: OnceLock<Value>,
    link: OnceLock<Value>,
    source: OnceLock<Value>,
    sections: OnceLock<Value>,
    relations: OnceLock<Value>,
}

impl RecordObject {
    fn new(view: &Arc<ViewData>, at: RecordId) -> RecordObject {
        let [description, link, source, sections, relations] = Default::default();
        RecordObject { view: Arc::clone(view), at, prints_as_id: false, description, link, source, sections, relations }
    }

    fn record(&self) -> &Record {
        &self.view.catalog.records[self.at]
    }

    fn description(&self) -> &Value {
        self.description.get_or_init(|| Value::of(Description::of(&self.view.catalog, self.record())))
    }

    fn link(&self) -> &Value {
        let (ViewData { catalog, path, format, .. }, target) = (&*self.view, &self.record().path);
        self.link.get_or_init(|| match format {
            Format::Markup(_) => Value::source(links::destination_of_page(&catalog.snapshot, path, target)),
            _ => Value::text(&paths::link(path, target)),
        })
    }

    /// The title as it is written, after its id.
    fn title_source(&self) -> Option<Value> {
        let document = &self.record().document;
        let Some(title) = document.title.as_ref().filter(|title| title.heading.is_some()) else {
            return self.description().get("title");
        };
        let start = document.text[..title.lead.end].trim_end_matches(['`', '*', '_', '[', '\\']).len();
        let line = document.text[start..document.text.line_at(start).end].trim();
        let closing_marks = line.rsplit_once(' ').filter(|(_, last)| last.bytes().all(|byte| byte == b'#'));
        let source = closing_marks.map_or(line, |(rest, _)| rest);
        Some(match self.view.format {
            Format::Markup(_) => Value::source(format::hold_bars(source.to_owned())),
            _ => Value::text(source),
        })
    }

    fn styled_title(&self) -> Option<Value> {
        let record = self.record();
        match (self.view.format, &record.document.title) {
            (Format::Markup(markup), Some(title)) if record.bare_title_number().is_none() => {
                Some(Value::source(format::hold_bars(title.inline(markup.syntax()))))
            }
            _ => self.description().get("title"),
        }
    }
}

impl Object for RecordObject {
    fn get(&self, name: &str) -> Option<Value> {
        let (record, document) = (self.record(), &self.record().document);
        let value = match name {
            "number" => Value::of(record.id.as_ref().map(|id| id.number)),
            "link" => self.link().clone(),
            "styled_title" => self.styled_title()?,
            "title_source" => self.title_source()?,
            "decision_summary" => Value::text(&digest::decision(document)?),
            "amendments" => {
                Value::list(AmendmentJson::all(&self.view.catalog, record).iter().map(|it| Value::text(&it.text)))
            }
            "source" => {
                let source = || Value::text(&document.text[document.text.start()..].replace("\r\n", "\n"));
                return Some(self.source.get_or_init(source).clone());
            }
            "fields" => Value::object(FieldsObject { document: Arc::clone(document), parent: String::new() }),
            "sections" => self.sections.get_or_init(|| Value::object(SectionsObject::new(document))).clone(),
            "relations" => {
                let new = || RelationsObject { view: Arc::clone(&self.view), at: self.at, lists: Default::default() };
                self.relations.get_or_init(|| Value::object(new())).clone()
            }
            _ => self.description().get(name)?,
        };
        Some(match value.as_text() {
            _ if self.view.format == Format::Data => value,
            // A filter would make the word "none" of it.
            None if value.is_nothing() => Value::text(""),
            Some(text) if text.contains('\n') => Value::text(&phrasing::one_line(text)),
            _ => value,
        })
    }

    fn names(&self) -> Vec<String> {
        NAMES.map(str::to_owned).into()
    }

    fn label(&self) -> Option<&str> {
        self.prints_as_id.then(|| &*self.record().label)
    }
}

struct RelationsObject {
    view: Arc<ViewData>,
    at: RecordId,
    lists: [OnceLock<Value>; Relations::NAMES.len()],
}

impl Object for RelationsObject {
    fn get(&self, name: &str) -> Option<Value> {
        let name = name.replace('_', "-");
        let position = Relations::NAMES.iter().position(|known| *known == name)?;
        let list = self.lists[position].get_or_init(|| {
            let relations = self.view.relations.get_or_init(|| Relations::with_inferred(&self.view.catalog));
            let other = |at: RecordId| RecordObject { prints_as_id: true, ..RecordObject::new(&self.view, at) };
            Value::list(relations.of(self.at, &name).map(other).map(Value::object))
        });
        Some(list.clone())
    }

    fn names(&self) -> Vec<String> {
        Relations::NAMES.map(str::to_owned).into()
    }
}

struct FieldsObject {
    document: Arc<Document>,
    /// The folded name of the mapping that the fields are in, if any.
    parent: String,
}

impl Object for FieldsObject {
    fn get(&self, name: &str) -> Option<Value> {
        let document = &self.document;
        let key = format!("{}{}", self.parent, words::fold(name));
        // A team's own label is kept under the name of the field that it stands for.
        let by_label =
            || document.fields.iter().find(|field| words::fold(&document.text[field.label_span.clone()]) == key);
        let field = document.field(&key).or_else(by_label);
        if let Some(field) = field.filter(|field| !field.text.is_empty() && !field.text.starts_with('{')) {
            return Some(Value::text(&phrasing::one_line(&field.text)));
        }
        let keys = document.keys_named(&key);
        if keys.iter().any(|key| !key.children.is_empty()) {
            return Some(Value::object(FieldsObject { document: Arc::clone(document), parent: key }));
        }
        let own_field = document.field(&key).filter(|_| keys.is_empty()).map(|field| field.text.clone());
        let texts: Vec<String> = keys.iter().map(|key| key.text()).chain(own_field).collect();
        Some(Value::text(&phrasing::one_line(&texts.join(", "))))
    }

    fn names(&self) -> Vec<String> {
        let document = &self.document;
        if self.parent.is_empty() {
            return distinct(document.fields.iter().map(|field| words::slug(&document.text[field.label_span.clone()])));
        }
        let parents = document.keys_named(&self.parent);
        distinct(parents.iter().flat_map(|key| &key.children).map(|key| words::slug(&key.name)))
    }
}

struct SectionsObject {
    document: Arc<Document>,
    /// The opening of each section, by the position of its heading.
    openings: Vec<OnceLock<Value>>,
}

impl SectionsObject {
    fn new(document: &Arc<Document>) -> SectionsObject {
        SectionsObject { document: Arc::clone(document), openings: vec![OnceLock::new(); document.headings.len()] }
    }
}

impl Object for SectionsObject {
    fn get(&self, name: &str) -> Option<Value> {
        let on_topic = || self.document.section_on(Topic::of(&vocabulary::section_key(name))?);
        let Some(at) = self.document.section(name).or_else(on_topic) else { return Some(Value::text("")) };
        let opening = || Value::text(&digest::opening(&self.document, at).unwrap_or_default());
        Some(self.openings[at].get_or_init(opening).clone())
    }

    fn names(&self) -> Vec<String> {
        distinct(self.document.sections().map(|(_, heading)| words::slug(&heading.text)))
    }
}

fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut names: Vec<String> = names.filter(|name| !name.is_empty()).collect();
    names.sort();
    names.dedup();
    names
}
