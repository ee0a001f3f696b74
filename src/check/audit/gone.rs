//! The files, and the names in files, that accepted records speak of and that history shows have gone.
//!
//! A path that was never there is a plan, or lives elsewhere. One that went before the record came is history.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::AuditItem;
use crate::base::phrasing::count;
use crate::base::{ItemKind, Span, paths, words};
use crate::document::amendment::{self, Amendment, Shape};
use crate::document::name::Name;
use crate::document::vocabulary::prose::SAYS_GONE;
use crate::load::Side;
use crate::log::{Record, RecordId, TiVec};
use crate::markup::Markup;
use crate::reference::{Reference, Setting, is_glob};
use crate::snapshot::{Found, Past, PastFile};

/// How many bytes may part a name from the file that it is given with.
const MAX_GAP: usize = 30;

const MAX_NEAR_BYTES: usize = 1000;

/// The paths and symbols that records name and that are not there now. History tells whether they ever were.
pub struct Missing<'a> {
    side: &'a Side,
    paths: Vec<(&'a Record, Vec<Reference>)>,
    /// The symbols of each file.
    symbols: BTreeMap<String, Vec<Symbol<'a>>>,
}

struct Symbol<'a> {
    record: &'a Record,
    span: Span,
}

impl<'a> Symbol<'a> {
    fn name(&self) -> &'a str {
        &self.record.document.text[self.span.clone()]
    }
}

impl<'a> Missing<'a> {
    pub fn find(side: &'a Side) -> Missing<'a> {
        let mut paths =
            side.named_paths(Record::is_in_force, |named| !is_glob(named.written()) && !says_removed(named));
        let mut symbols: BTreeMap<String, Vec<Symbol>> = BTreeMap::new();
        for (record, named) in &mut paths {
            // What an amendment speaks of has been dealt with.
            let amended = amended_text(record);
            for reference in named.iter() {
                let mut found = side.paths_meant(reference).into_iter().map(|path| side.snapshot.find(&path));
                if let Some(Found::File(file)) = found.find(|found| *found != Found::Nothing)
                    && !side.is_log_matter(&file)
                {
                    let beside = symbols_beside(reference).into_iter().map(|span| Symbol { record, span });
                    let unamended = beside.filter(|symbol| !has_word(amended.as_bytes(), symbol.name()));
                    symbols.entry(file).or_default().extend(unamended);
                }
            }
            named.retain(|reference| {
                reference.setting != Setting::LinkLabel
                    && !amended.contains(reference.written().trim_end_matches('/'))
                    && !side.leads_somewhere(reference)
            });
        }
        symbols.retain(|file, symbols| {
            let bytes = if symbols.is_empty() { None } else { side.snapshot.bytes(file) };
            symbols.retain(|symbol| bytes.as_ref().is_some_and(|bytes| !has_word(bytes, symbol.name())));
            !symbols.is_empty()
        });
        Missing { side, paths, symbols }
    }

    /// Tells by name whether a file's or folder's history is needed. A record's history is needed under any number.
    pub fn needs_history(&self) -> impl Fn(&str) -> bool + Sync {
        let paths = self.paths.iter().flat_map(|(_, named)| named).map(|named| named.written().trim_end_matches('/'));
        let records = || self.side.records.iter().map(Record::location);
        let names: HashSet<&str> =
            paths.chain(self.symbols.keys().map(String::as_str)).chain(records()).map(paths::file_name).collect();
        let slugs: HashSet<String> = records().filter_map(slug).collect();
        move |name| names.contains(name) || slug(name).is_some_and(|slug| slugs.contains(&slug))
    }

    /// The items for the paths and symbols that history shows to have been there.
    pub fn items(&self, past: &Past, arrivals: &Arrivals) -> Vec<AuditItem> {
        past.prefetch(self.symbols.keys());
        let mut by_name: HashMap<&str, Vec<&str>> = HashMap::default();
        past.versions.keys().for_each(|path| by_name.entry(paths::file_name(path)).or_default().push(path));
        let mut items = Vec::new();
        for (record, named) in &self.paths {
            // One item stands for all the paths of a record that one commit took away.
            let mut by_age: BTreeMap<usize, Vec<(&Reference, &str)>> = BTreeMap::new();
            for reference in named {
                let Some(path) = self.former_path(reference, &by_name) else { continue };
                let together = by_age.entry(past.versions[path][0].age).or_default();
                if together.iter().all(|(_, known)| *known != path) {
                    together.push((reference, path));
                }
            }
            let since_arrival = by_age.range(..=arrivals[record.at].unwrap_or(0));
            items.extend(since_arrival.map(|(_, together)| self.dead_path(record, together, past)));
        }
        let symbols = self.symbols.par_iter();
        items.par_extend(symbols.flat_map_iter(|(file, of_file)| dead_symbols(file, of_file, past, arrivals)));
        items
    }

    /// The path in history that a reference meant. `by_name` has those paths by their last names.
    fn former_path<'p>(&self, reference: &Reference, by_name: &HashMap<&str, Vec<&'p str>>) -> Option<&'p str> {
        let written = reference.written();
        let same_name = by_name.get(paths::file_name(written.trim_end_matches('/')))?;
        let exact = reference.paths().iter().find_map(|meant| same_name.iter().find(|path| *path == meant));
        let mut ending = same_name.iter().filter(|path| paths::ends_with(path, written));
        let path = exact.or_else(|| ending.next().filter(|_| ending.next().is_none()))?;
        (!self.side.is_log_matter(path) && !self.side.snapshot.is_on_disk(path)).then_some(path)
    }

    /// The item for the paths that one commit took away, of which `together` has at least one.
    fn dead_path(&self, record: &Record, together: &[(&Reference, &str)], past: &Past) -> AuditItem {
        let (reference, path) = together[0];
        let mut detail = format!("`{path}` {}", describe_removal(past, past.versions[path][0]));
        if together.len() > 1 {
            detail += &format!(", with {} that the record names", count(together.len() - 1, "other path"));
        }
        if let [namesake] = self.side.files_named(paths::file_name(path)) {
            detail += &format!("; there is a `{namesake}` now");
        }
        AuditItem::new(ItemKind::DeadPath, record, &reference.place, detail)
    }
}

/// The source of a record's amendments.
fn amended_text(record: &Record) -> String {
    let document = &record.document;
    let source = |amendment: Amendment| match amendment.shape {
        Shape::Section(at) => &document.text[document.section_span(at)],
        Shape::Paragraph | Shape::Item => &document.text[amendment.opening],
    };
    amendment::all(document).into_iter().map(source).collect::<Vec<&str>>().join("\n")
}

fn dead_symbols(file: &str, symbols: &[Symbol], past: &Past, arrivals: &Arrivals) -> Vec<AuditItem> {
    let mut seen = HashSet::default();
    let mut open: Vec<&Symbol> =
        symbols.iter().filter(|symbol| seen.insert((symbol.record.at, symbol.name()))).collect();
    let mut items = Vec::new();
    for &version in past.versions.get(file).into_iter().flatten() {
        open.retain(|symbol| version.age <= arrivals[symbol.record.at].unwrap_or(0));
        let Some(bytes) = open.first().and_then(|_| past.bytes(file, version)) else { continue };
        for symbol in open.extract_if(.., |symbol| has_word(&bytes, symbol.name())) {
            let detail = format!("`{}` in `{file}` {}", symbol.name(), describe_removal(past, version));
            let place = symbol.record.place(symbol.span.clone());
            items.push(AuditItem::new(ItemKind::DeadSymbol, symbol.record, &place, detail));
        }
    }
    items
}

/// For each record, the age of the commit that brought it. `None` for one that is not committed yet.
pub type Arrivals = TiVec<RecordId, Option<usize>>;

/// A record was renumbered where a file with its slug went just as its own name came.
pub fn arrivals(side: &Side, past: &Past) -> Arrivals {
    let mut former_names: HashMap<(String, usize), &str> = HashMap::default();
    for (path, versions) in &past.versions {
        if side.snapshot.find(path) == Found::Nothing {
            former_names.extend(slug(path).map(|slug| ((slug, versions[0].age), paths::file_name(path))));
        }
    }
    let arrival = |record: &Record| {
        let mut age = past.arrivals.get(paths::file_name(record.location())).copied();
        while let Some(slug) = slug(record.location())
            && let Some(former) = former_names.get(&(slug, age.map_or(0, |age| age + 1)))
            && let Some(&earlier) = past.arrivals.get(*former).filter(|&&earlier| Some(earlier) > age)
        {
            age = Some(earlier);
        }
        age
    };
    side.records.iter().map(arrival).collect()
}

/// The part of a numbered name that a renumber leaves as it is.
fn slug(path: &str) -> Option<String> {
    let name = Name::read(if Markup::of(path).is_some() { paths::stem(path) } else { paths::file_name(path) });
    let is_numbered = name.number().is_some() || name.blank().is_some();
    (is_numbered && !name.slug().is_empty()).then(|| name.slug().to_owned())
}

fn describe_removal(past: &Past, last: PastFile) -> String {
    let Some(commit) = past.commit_after(last) else { return "is gone from the work tree".to_owned() };
    format!("went in {}{}", commit.short(), commit.date().map_or(String::new(), |day| format!(" on {day}")))
}

/// Whether the line of a reference, apart from code, says that something is removed or replaced.
fn says_removed(Reference { place, .. }: &Reference) -> bool {
    // On a long line, only the stretch around the path is read.
    let (whole, at) = (place.text.line_at(place.span.start), place.span.start);
    let near = place.text.ceil_char_boundary(whole.start.max(at.saturating_sub(MAX_NEAR_BYTES)))
        ..place.text.floor_char_boundary(whole.end.min(at + MAX_NEAR_BYTES));
    let line = &place.text[near];
    let prose =
        line.split('`').step_by(2).flat_map(|piece| piece.split_whitespace()).filter(|word| !word.contains('/'));
    prose
        .flat_map(words::split)
        .any(|word| SAYS_GONE.iter().any(|stem| words::strip_prefix_ignore_case(word, stem).is_some()))
}

/// The names that a file is given with: `file::name`, and those in the code spans right before and after it.
fn symbols_beside(file: &Reference) -> Vec<Span> {
    let (text, span) = (&file.place.text, &file.place.span);
    let word_end = span.end + text[span.end..].find(|c: char| c.is_whitespace() || c == '`').unwrap_or(0);
    if text[span.end..word_end].starts_with([':', '#'])
        && let Some(name) = last_name(text, span.end..word_end)
    {
        return vec![name];
    }
    let is_near =
        |gap: &str| gap.len() <= MAX_GAP && !gap.contains(['.', ',', ';', '|', '/']) && gap.matches('\n').count() <= 1;
    let around = text.floor_char_boundary(span.start.saturating_sub(200))..text.floor_char_boundary(word_end + 200);
    let mut found = Vec::new();
    if let Some(lead) = text[around.start..span.start].strip_suffix('`').map(|lead| lead.trim_end_matches('`'))
        && let Some((code, gap)) = lead.rsplit_once('`')
        && let Some(open) = code.trim_end_matches('`').rfind('`').filter(|_| is_near(gap))
    {
        found.extend(last_name(text, around.start + open + 1..around.start + code.trim_end_matches('`').len()));
    }
    let rest = text[word_end..around.end].trim_start_matches('`');
    if let Some((gap, code)) = rest.split_once('`').filter(|(gap, _)| is_near(gap) && !gap.contains('\n')) {
        let start = around.end - rest.len() + gap.len() + 1 + (code.len() - code.trim_start_matches('`').len());
        found.extend(text[start..around.end].find('`').and_then(|length| last_name(text, start..start + length)));
    }
    found
}

/// The `save` of `Store::save()`. `None` for code that is more than a name, and for a path.
fn last_name(text: &str, code: Span) -> Option<Span> {
    let written = text[code.clone()].split('(').next()?.trim_end_matches(['.', ',']);
    let name = written.rsplit([':', '.', '#']).next()?;
    let is_name = written.chars().all(|c| c.is_ascii_alphanumeric() || "_:.#".contains(c))
        && name.len() > 3
        && !name.starts_with(char::is_numeric)
        && name.strip_prefix('L').is_none_or(|line| line.parse::<u32>().is_err());
    is_name.then(|| code.start + written.len() - name.len()..code.start + written.len())
}

fn has_word(bytes: &[u8], word: &str) -> bool {
    let is_in_word = |at: Option<usize>| {
        at.and_then(|at| bytes.get(at)).is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
    };
    memchr::memmem::find_iter(bytes, word)
        .any(|at| !is_in_word(at.checked_sub(1)) && !is_in_word(Some(at + word.len())))
}
