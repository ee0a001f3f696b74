//! The navigation of a docs site, as far as it names records.
//!
//! Each site builder has a syntax of its own, but all name a page by the end of its path. So no syntax is parsed.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashSet;

use crate::base::{self, Place, Span, Splice, Text, paths, splice};
use crate::document::name::Name;
use crate::log::{Catalog, Log, Record, RecordId};
use crate::markup::Markup;
use crate::yaml;

/// Where navigation is kept, from a log's folder or from one above it.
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
/// A navigation is meant to list a whole log if it names this many of the records, and this share of them.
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

    pub fn find_all(catalog: &Catalog) -> Vec<Navigation> {
        let mut paths = BTreeSet::new();
        for dir in catalog.logs.iter().flat_map(|log| paths::upwards(&log.dir)) {
            paths.extend(FILES.map(|file| paths::join(dir, file)));
        }
        // A navigation file that is also an index is judged as an index.
        for page in catalog.logs.iter().flat_map(|log| &log.index_pages) {
            paths.remove(&page.path);
        }
        paths.into_iter().filter_map(|path| Navigation::read(catalog, path)).collect()
    }

    fn read(catalog: &Catalog, path: String) -> Option<Navigation> {
        let text = base::decode(catalog.snapshot.bytes(&path)?).text;
        let entries = paths::words(&text).filter(|span| paths::is_path(&text[span.clone()])).collect();
        let mut navigation = Navigation { path, text, entries, listed: HashSet::default() };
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
            _ => paths::ends_with(record.folder(), folder),
        })
    }

    /// A line for `record` beside that of the record before it. `None` unless each entry has a plain line of its own.
    pub fn add(&self, catalog: &Catalog, record: &Record) -> Option<Splice> {
        let listed: Vec<(Place, &Record)> =
            self.named_in(catalog).filter(|(_, other)| other.folder() == record.folder()).collect();
        let (place, model) =
            listed.iter().filter(|(_, other)| other.order() < record.order()).max_by_key(|(_, other)| other.order())?;
        let line = self.text.line_at(place.span.start);
        let (old, new) = if place.quoted().contains(&model.name.stem) {
            (&*model.name.stem, &*record.name.stem)
        } else {
            (model.name.slug(), record.name.slug())
        };
        let indent = |line: &str| line.len() - line.trim_start().len();
        let has_children =
            self.text[line.end..].lines().nth(1).is_some_and(|next| indent(next) > indent(&self.text[line.clone()]));
        if has_children || listed.iter().filter(|(other, _)| line.contains(&other.span.start)).count() > 1 {
            return None;
        }
        let name =
            Splice::new(place.span.start - line.start..place.span.end - line.start, place.quoted().replace(old, new));
        let source = &self.text[line.clone()];
        let label = relabel(&self.path, source, &name.span, |label| record.label_like(label, model))?;
        let entry = splice::apply(source, label.into_iter().chain([name]).collect());
        let is_script = Markup::of(&self.path).is_none() && !self.path.contains("mkdocs");
        let comma = if is_script && !source.trim_end().ends_with(',') { "," } else { "" };
        let newline = self.text.newline();
        let is_descending = listed.first()?.1.order() > listed.last()?.1.order();
        Some(match is_descending {
            true => Splice::insert(line.start, [&entry, comma, newline].concat()),
            false => Splice::insert(line.end, [comma, newline, &entry].concat()),
        })
    }

    pub fn lists(&self, record: &Record) -> bool {
        self.listed.contains(&record.at)
    }

    /// Whether this navigation is meant to list the whole log, and not a selection.
    pub fn lists_nearly_all(&self, catalog: &Catalog, log: &Log) -> bool {
        let listed = catalog.records_of(log).iter().filter(|record| self.lists(record)).count();
        listed >= MIN_LISTED && listed * 100 >= log.record_count() * MIN_PERCENT
    }
}

/// The edit to the label in a line that names a page at `name`, if it has one. `None` where the line holds other words.
fn relabel(path: &str, line: &str, name: &Span, new: impl Fn(&str) -> String) -> Option<Option<Splice>> {
    if let Some(syntax) = Markup::of(path).map(Markup::syntax) {
        let link = syntax.parse(line.trim_start(), 0..line.trim_start().len()).links.pop()?;
        let indent = line.len() - line.trim_start().len();
        let span = link.label_span.start + indent..link.label_span.end + indent;
        return Some((!link.label.is_empty()).then(|| Splice::new(span, syntax.escape(&new(&link.label)))));
    }
    if line[name.end..].contains(char::is_alphanumeric) {
        return None;
    }
    let lead = &line[..name.start];
    let Some((label, _)) = lead.trim_start().strip_prefix("- ").and_then(|rest| rest.rsplit_once(':')) else {
        return (!lead.contains(char::is_alphanumeric)).then_some(None);
    };
    let start = line.find(label)?;
    Some(Some(Splice::new(start..start + label.len(), yaml::scalar(&new(label.trim_matches(['"', '\'']))))))
}
