//! What programs and templates are told of a record.

use std::borrow::Cow;

use serde::Serialize;

use super::{Catalog, Record, RecordId, TiVec};
use crate::base::paths;
use crate::document::{Verb, amendment, digest};

/// One record, as `list --format json` prints it and as a view starts from.
#[derive(Serialize)]
pub struct Description<'a> {
    pub id: &'a str,
    pub title: Option<&'a str>,
    pub status: Option<&'static str>,
    pub status_text: Option<Cow<'a, str>>,
    pub date: Option<String>,
    pub tags: Vec<String>,
    pub file: &'a str,
    pub log: &'a str,
}

impl<'a> Description<'a> {
    pub fn of(catalog: &'a Catalog, record: &'a Record) -> Description<'a> {
        Description {
            id: &record.label,
            title: record.title(),
            status: record.state_name(),
            status_text: record.document.status_in_full(),
            date: record.date(),
            tags: record.document.tags(),
            file: &record.path,
            log: paths::display(&catalog.log_of(record).dir),
        }
    }
}

/// A part of a record, or another record, that changes its decision in part.
#[derive(Serialize)]
pub struct Amendment<'a> {
    /// Those of the amending record.
    pub id: Option<&'a str>,
    pub status: Option<&'static str>,
    pub date: Option<String>,
    pub text: String,
    pub file: &'a str,
    pub line: usize,
}

impl<'a> Amendment<'a> {
    /// Those in its own text, then the live records that amend it. The successor stands in for one that is superseded.
    pub fn all(catalog: &'a Catalog, record: &'a Record) -> Vec<Amendment<'a>> {
        let mut all = Vec::new();
        for own in amendment::all(&record.document) {
            let line = record.place(own.opening).start().line;
            all.push(Amendment { id: None, status: None, date: own.date, text: own.text, file: &record.path, line });
        }
        let amending =
            catalog.graph.to(record.at, Verb::Amends).filter_map(|edge| catalog.live_end(&catalog.records[edge.from]));
        for other in amending.filter(|other| other.at != record.at) {
            if all.iter().all(|known| known.file != other.path) {
                all.push(Amendment {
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
pub struct Relations(TiVec<RecordId, Vec<Relation>>);

#[derive(PartialEq, Eq)]
struct Relation {
    name: &'static str,
    other: RecordId,
}

impl Relations {
    #[rustfmt::skip]
    pub const NAMES: [&str; 11] = [
        "supersedes", "superseded-by", "amends", "amended-by", "depends-on", "depended-on-by", "implements",
        "implemented-by", "extends", "extended-by", "related",
    ];

    pub fn new(catalog: &Catalog) -> Relations {
        let mut all: TiVec<RecordId, Vec<Relation>> = catalog.records.iter().map(|_| Vec::new()).collect();
        for (record, targets) in catalog.records.iter().zip(&catalog.graph.targets) {
            for (relation, target) in record.document.relations.iter().zip(targets) {
                let Some(other) = target.record().filter(|other| *other != record.at) else { continue };
                all[record.at].push(Relation { name: relation.verb.name(), other });
                let inverse =
                    if relation.verb == Verb::Extends { "extended-by" } else { relation.verb.inverse().name() };
                all[other].push(Relation { name: inverse, other: record.at });
            }
        }
        for relations in &mut all {
            relations.sort_by_key(|relation| (relation.name, catalog.records[relation.other].order(), relation.other));
            relations.dedup();
        }
        Relations(all)
    }

    /// The records that `record` has the relation `name` to, by id.
    pub fn of(&self, record: RecordId, name: &str) -> impl Iterator<Item = RecordId> {
        self.0[record].iter().filter(move |relation| relation.name == name).map(|relation| relation.other)
    }
}
