//! What programs and templates are told of a record. Each form here adds to the one before it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;

use super::{Catalog, Record, RecordId, TiVec};
use crate::base::{paths, words};
use crate::document::digest;
use crate::document::{Document, Field, Relation, Verb, amendment};
use crate::markup::Frontmatter;

/// What every command's JSON and every view says of a record.
#[derive(Serialize)]
pub struct Description<'a> {
    pub id: &'a str,
    /// The import that it is read from. `file` and `log` are then in that repository.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub import: Option<&'a str>,
    pub title: Option<&'a str>,
    pub status: Option<&'static str>,
    pub status_text: Option<Cow<'a, str>>,
    pub date: Option<String>,
    pub tags: Vec<String>,
    pub file: &'a str,
    /// Where it starts in `file`.
    pub line: usize,
    pub log: &'a str,
}

impl<'a> Description<'a> {
    pub fn of(catalog: &'a Catalog, record: &'a Record) -> Description<'a> {
        Description {
            id: record.own_label(),
            import: record.import.as_deref(),
            title: record.title(),
            status: record.state_name(),
            status_text: record.document.status_in_full(),
            date: record.date(),
            tags: record.document.tags(),
            file: &record.path,
            line: record.line(),
            log: paths::display(&catalog.log_of(record).dir),
        }
    }
}

/// A record with its fields and relations, as `list` and the writing commands give it.
#[derive(Serialize)]
pub struct RecordJson<'a> {
    #[serde(flatten)]
    pub description: Description<'a>,
    pub fields: BTreeMap<String, Cow<'a, str>>,
    /// The ids at the other end of each relation that the record has.
    pub relations: BTreeMap<&'static str, Vec<&'a str>>,
    pub amendments: Vec<AmendmentJson<'a>>,
}

impl<'a> RecordJson<'a> {
    pub fn of(catalog: &'a Catalog, record: &'a Record) -> RecordJson<'a> {
        let document = &record.document;
        let mut fields: BTreeMap<String, Cow<str>> = BTreeMap::new();
        for field in document.fields.iter().filter(|field| !field.text.is_empty()) {
            fields.entry(field_name(document, field)).or_insert(Cow::Borrowed(&field.text));
        }
        let nested = document.frontmatter.iter().flat_map(Frontmatter::nested);
        for (name, key) in nested.filter(|(_, key)| !key.items.is_empty()) {
            let name = name.split('.').map(words::slug).collect::<Vec<_>>().join(".");
            // A list of mappings has the name once for each.
            let value = key.text();
            fields.entry(name).and_modify(|text| *text = format!("{text}, {value}").into()).or_insert(value.into());
        }
        let mut relations: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for name in Relations::NAMES {
            for other in Relations::stated(catalog).of(record.at, name) {
                relations.entry(name).or_default().push(&catalog.records[other].label);
            }
        }
        let amendments = AmendmentJson::all(catalog, record);
        RecordJson { description: Description::of(catalog, record), fields, relations, amendments }
    }
}

/// A field's label in lower case with hyphens. A team's own label gives way to the field that it stands for.
pub fn field_name(document: &Document, field: &Field) -> String {
    let label = &document.text[field.label_span.clone()];
    if words::fold(label) == field.key { words::slug(label) } else { field.key.to_string() }
}

/// A part of a record, or another record, that changes its decision in part.
#[derive(Serialize)]
pub struct AmendmentJson<'a> {
    /// The id and the state of the amending record, if another record amends this one.
    pub id: Option<&'a str>,
    pub status: Option<&'static str>,
    pub date: Option<String>,
    pub text: String,
    pub file: &'a str,
    pub line: usize,
}

impl<'a> AmendmentJson<'a> {
    /// As [`AmendmentJson::all`], but the newest comes first. A list may be kept in either order, so dates decide.
    pub fn newest_first(catalog: &'a Catalog, record: &'a Record) -> Vec<AmendmentJson<'a>> {
        let mut dated: Vec<(Option<String>, AmendmentJson)> = Vec::new();
        for amendment in AmendmentJson::all(catalog, record) {
            // An amendment without a date is taken to be as old as the one before it.
            let date = amendment.date.clone().or_else(|| dated.last()?.0.clone());
            dated.push((date, amendment));
        }
        dated.sort_by(|a, b| a.0.cmp(&b.0));
        dated.into_iter().rev().map(|(_, amendment)| amendment).collect()
    }

    /// The amendments in the record's own text, then the live records that amend it or their successors.
    pub fn all(catalog: &'a Catalog, record: &'a Record) -> Vec<AmendmentJson<'a>> {
        let mut all = Vec::new();
        for own in amendment::all(&record.document) {
            let (file, line) = (&record.path, record.place(own.opening).start().line);
            all.push(AmendmentJson { id: None, status: None, date: own.date, text: own.text, file, line });
        }
        let amending =
            catalog.graph.to(record.at, Verb::Amends).filter_map(|edge| catalog.live_end(&catalog.records[edge.from]));
        for other in amending.filter(|other| other.at != record.at) {
            if all.iter().all(|known| (known.file, known.id) != (&*other.path, Some(&*other.label))) {
                all.push(AmendmentJson {
                    id: Some(&other.label),
                    status: other.state_name(),
                    date: other.date(),
                    text: digest::decision(&other.document).unwrap_or_default(),
                    file: &other.path,
                    line: other.headline().start().line,
                });
            }
        }
        all
    }
}

/// The relations of every record, from both ends, whichever end states them.
pub struct Relations(TiVec<RecordId, Vec<RelationEnd>>);

/// A relation's name as seen from one record, and the record at its other end.
type RelationEnd = (&'static str, RecordId);

impl Relations {
    #[rustfmt::skip]
    pub const NAMES: [&str; 11] = [
        "supersedes", "superseded-by", "amends", "amended-by", "depends-on", "depended-on-by", "implements",
        "implemented-by", "extends", "extended-by", "related",
    ];

    /// The relations that are stated. One that is only inferred from prose is no fact to give a reader.
    pub fn stated(catalog: &Catalog) -> &Relations {
        let is_stated = |document: &Document, relation: &Relation| !document.is_guess(relation);
        catalog.stated_relations.get_or_init(|| Relations::chosen(catalog, is_stated))
    }

    /// The inferred relations too, since a team's committed views have been rendered with them.
    pub fn with_inferred(catalog: &Catalog) -> Relations {
        Relations::chosen(catalog, |_, _| true)
    }

    fn chosen(catalog: &Catalog, counts: fn(&Document, &Relation) -> bool) -> Relations {
        let mut all: TiVec<RecordId, Vec<RelationEnd>> = catalog.records.iter().map(|_| Vec::new()).collect();
        for record in &catalog.records {
            for (relation, target) in catalog.relations(record) {
                let other = target.record().filter(|other| *other != record.at && counts(&record.document, relation));
                let Some(other) = other else { continue };
                all[record.at].push((relation.verb.name(), other));
                let inverse =
                    if relation.verb == Verb::Extends { "extended-by" } else { relation.verb.inverse().name() };
                all[other].push((inverse, record.at));
            }
        }
        for relations in &mut all {
            relations.sort_by_key(|&(name, other)| (name, catalog.records[other].order(), other));
            relations.dedup();
        }
        Relations(all)
    }

    /// The records that `record` has the relation `name` to, by id.
    pub fn of(&self, record: RecordId, name: &str) -> impl Iterator<Item = RecordId> {
        self.0[record].iter().filter(move |(own, _)| *own == name).map(|(_, other)| *other)
    }
}
