//! The navigation of a docs site, as far as it names records.
//!
//! Each site builder has a syntax of its own, but all name a page by the end of its path. So no syntax is parsed.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashSet;

use crate::base::{self, Place, Span, Text, paths};
use crate::document::name::Name;
use crate::log::{Catalog, Log, Record, RecordId};
use crate::markup::Markup;

/// From a log's folder, or from one above it.
const FILES: [&str; 9] = [
    "mkdocs.yml",
    "mkdocs.yaml",
    "sidebars.js",
    "sidebars.ts",
    "sidebars.json",
    "website/sidebars.js",
    "website/sidebars.ts",
    "SUMMARY.md",
    "nav.adoc",
];
const MIN_LISTED: usize = 3;
const MIN_PERCENT: usize = 80;

pub struct Navigation {
    pub path: String,
    text: Arc<Text>,
    /// Whatever could be the path of a page.
    entries: Vec<Span>,
    listed: HashSet<RecordId>,
}

impl Navigation {
    pub fn may_be(path: &str) -> bool {
        FILES.contains(&paths::file_name(path))
    }

    pub(super) fn find_all(catalog: &Catalog) -> Vec<Navigation> {
        let mut paths = BTreeSet::new();
        for log in &catalog.logs {
            for dir in paths::upwards(&log.dir) {
                paths.extend(FILES.map(|file| paths::join(dir, file)));
            }
        }
        // One that is an index is judged as one.
        for page in catalog.logs.iter().flat_map(|log| &log.index_pages) {
            paths.remove(&page.path);
        }
        paths.into_iter().filter_map(|path| Navigation::read(catalog, path)).collect()
    }

    fn read(catalog: &Catalog, path: String) -> Option<Navigation> {
        let text = base::decode(catalog.snapshot.bytes(&path)?).text;
        let mut navigation = Navigation { path, entries: entries(&text), text, listed: HashSet::default() };
        navigation.listed = navigation.named_in(catalog).map(|(_, record)| record.at).collect();
        Some(navigation)
    }

    /// The entries that name a record of `catalog`, which may be the other side's.
    pub fn named_in<'a>(&'a self, catalog: &'a Catalog) -> impl Iterator<Item = (Place, &'a Record)> {
        self.entries.iter().filter_map(|span| {
            let record = self.record_named(catalog, &self.text[span.clone()])?;
            Some((Place::new(&self.path, &self.text, span.clone()), record))
        })
    }

    pub fn record_named<'a>(&self, catalog: &'a Catalog, entry: &str) -> Option<&'a Record> {
        let entry = entry.trim_start_matches(['.', '/']);
        let page = if Markup::of(entry).is_some() { entry } else { &format!("{entry}.md") };
        let stem = Name::of(page).stem;
        let folder = paths::parent(if paths::stem(page) == stem { page } else { paths::parent(page) });
        // Docusaurus drops a file's number from its id.
        let candidates = catalog.with_stem(&stem).iter().chain(catalog.with_slug(&stem));
        candidates.map(|&at| &catalog.records[at]).find(|record| match folder {
            "" => record.name.stem == stem && Markup::of(entry).is_some(),
            _ => record.folder() == folder || record.folder().ends_with(&format!("/{folder}")),
        })
    }

    pub fn lists(&self, record: &Record) -> bool {
        self.listed.contains(&record.at)
    }

    /// Whether it is meant to list the whole log, and not a selection.
    pub fn lists_nearly_all(&self, catalog: &Catalog, log: &Log) -> bool {
        let listed = catalog.records_of(log).iter().filter(|record| self.lists(record)).count();
        listed >= MIN_LISTED && listed * 100 >= log.record_count() * MIN_PERCENT
    }
}

/// The words that have a folder or a document's extension, outside URLs.
fn entries(text: &str) -> Vec<Span> {
    let is_entry = |word: &str| !word.starts_with("//") && (word.contains('/') || Markup::of(word).is_some());
    paths::path_like(text).filter(|span| is_entry(&text[span.clone()])).collect()
}
