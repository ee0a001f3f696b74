//! The files, and the names in files, that accepted records speak of and that history shows have gone.
//!
//! What never was there is a plan, or lives elsewhere. What went before the record came is history that it tells.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::{Item, ItemKind};
use crate::base::phrasing::count;
use crate::base::{Span, paths, words};
use crate::document::State;
use crate::document::vocabulary::prose::SAYS_GONE;
use crate::load::Side;
use crate::log::Record;
use crate::reference::Mention;
use crate::snapshot::{Found, Past, PastFile};

/// How many bytes may part a name from the file that it is given with.
const MAX_GAP: usize = 30;

/// What is not there now. History tells whether it ever was.
pub struct Suspects<'a> {
    side: &'a Side,
    paths: Vec<Mention<'a>>,
    /// By their files.
    symbols: BTreeMap<String, Vec<Symbol<'a>>>,
}

/// The last version of the first of some files that one commit took away, and each of them with its mention.
type Removal<'a> = (PastFile, Vec<(&'a Mention<'a>, &'a str)>);

struct Symbol<'a> {
    record: &'a Record,
    span: Span,
}

impl<'a> Symbol<'a> {
    fn name(&self) -> &'a str {
        &self.record.document.text[self.span.clone()]
    }
}

impl<'a> Suspects<'a> {
    pub fn of(side: &'a Side) -> Suspects<'a> {
        let mut suspects = Suspects { side, paths: Vec::new(), symbols: BTreeMap::new() };
        let in_force = |record: &Record| matches!(record.state, None | Some(State::Accepted));
        let mentions = side.mentions_in(in_force, |mention| !tells_of_going(mention));
        for mention in mentions {
            let mut readings = mention.readings();
            if readings.iter().any(|reading| reading.glob_folder().is_some()) {
                continue;
            }
            readings.extend(side.reading_in_package(&mention));
            match readings
                .iter()
                .map(|reading| side.snapshot.find(&reading.path))
                .find(|found| *found != Found::Nothing)
            {
                Some(Found::File(file)) if !side.is_log_matter(&file) => {
                    let beside =
                        symbols_beside(&mention).into_iter().map(|span| Symbol { record: mention.record, span });
                    suspects.symbols.entry(file).or_default().extend(beside);
                }
                None if !mention.is_label && side.files_ending(&mention).next().is_none() => {
                    suspects.paths.push(mention)
                }
                _ => {}
            }
        }
        suspects.symbols.retain(|file, symbols| {
            let bytes = if symbols.is_empty() { None } else { side.snapshot.bytes(file) };
            symbols.retain(|symbol| bytes.as_ref().is_some_and(|bytes| !has_word(bytes, symbol.name())));
            !symbols.is_empty()
        });
        suspects
    }

    /// The names of the files and folders whose history is needed.
    pub fn names(&self) -> HashSet<&str> {
        let paths = self.paths.iter().map(|mention| mention.written().trim_end_matches('/'));
        let records = self.side.records.iter().map(Record::location);
        paths.chain(self.symbols.keys().map(String::as_str)).chain(records).map(paths::file_name).collect()
    }

    pub fn confirm(&self, past: &Past) -> Vec<Item> {
        let mut by_name: HashMap<&str, Vec<&str>> = HashMap::default();
        past.versions.keys().for_each(|path| by_name.entry(paths::file_name(path)).or_default().push(path));
        let of_record = self.paths.chunk_by(|a, b| a.record.at == b.record.at);
        let mut items: Vec<Item> = of_record.flat_map(|mentions| self.dead_paths(mentions, past, &by_name)).collect();
        items.par_extend(self.symbols.par_iter().flat_map_iter(|(file, symbols)| dead_symbols(file, symbols, past)));
        items
    }

    /// One item for all the paths of a record that one commit took away.
    fn dead_paths(&self, mentions: &[Mention], past: &Past, by_name: &HashMap<&str, Vec<&str>>) -> Vec<Item> {
        let mut by_age: BTreeMap<usize, Removal> = BTreeMap::new();
        for mention in mentions {
            let (written, readings) = (mention.written().trim_end_matches('/'), mention.readings());
            let same_name = by_name.get(paths::file_name(written)).map_or(&[][..], Vec::as_slice);
            let exact = readings.iter().find_map(|reading| same_name.iter().find(|path| **path == reading.path));
            let is_file = written == mention.written();
            let ending: Vec<&&str> =
                same_name.iter().filter(|path| is_file && paths::ends_with(path, written)).collect();
            let Some(&path) = exact.or(ending.first().copied().filter(|_| ending.len() == 1)) else { continue };
            let last = past.versions[path][0];
            if last.age <= arrival(mention.record, past)
                && !self.side.is_log_matter(path)
                && !self.side.snapshot.is_on_disk(path)
            {
                let (_, together) = by_age.entry(last.age).or_insert((last, Vec::new()));
                if together.iter().all(|(_, known)| *known != path) {
                    together.push((mention, path));
                }
            }
        }
        let item = |(last, together): Removal| {
            let (mention, path) = *together.first()?;
            let mut detail = format!("`{path}` {}", went(past, last));
            if together.len() > 1 {
                detail += &format!(", with {} that the record names", count(together.len() - 1, "other path"));
            }
            if let [namesake] = self.side.files_named(paths::file_name(path)) {
                detail += &format!("; there is a `{namesake}` now");
            }
            Some(Item::new(ItemKind::DeadPath, mention.record, &mention.record.place(mention.span.clone()), detail))
        };
        by_age.into_values().filter_map(item).collect()
    }
}

fn dead_symbols(file: &str, symbols: &[Symbol], past: &Past) -> Vec<Item> {
    let mut seen = HashSet::default();
    let mut open: Vec<&Symbol> =
        symbols.iter().filter(|symbol| seen.insert((symbol.record.at, symbol.name()))).collect();
    let mut items = Vec::new();
    for &version in past.versions.get(file).into_iter().flatten() {
        open.retain(|symbol| version.age <= arrival(symbol.record, past));
        let Some(bytes) = open.first().and_then(|_| past.bytes(version)) else { continue };
        for symbol in open.extract_if(.., |symbol| has_word(&bytes, symbol.name())) {
            let detail = format!("`{}` in `{file}` {}", symbol.name(), went(past, version));
            items.push(Item::new(
                ItemKind::DeadSymbol,
                symbol.record,
                &symbol.record.place(symbol.span.clone()),
                detail,
            ));
        }
    }
    items
}

/// The age of the commit that brought the record. One that is not committed yet is the newest of all.
fn arrival(record: &Record, past: &Past) -> usize {
    past.arrivals.get(paths::file_name(record.location())).copied().unwrap_or(0)
}

fn went(past: &Past, last: PastFile) -> String {
    match past.commit_after(last) {
        Some(commit) => {
            format!("went in {}{}", commit.short(), commit.date().map_or(String::new(), |day| format!(" on {day}")))
        }
        None => "is gone from the work tree".to_owned(),
    }
}

/// Whether its line, apart from code, says that something is removed or replaced.
fn tells_of_going(mention: &Mention) -> bool {
    let place = mention.record.place(mention.span.clone());
    let line = &place.text[place.text.line_at(place.span.start)];
    let prose =
        line.split('`').step_by(2).flat_map(|piece| piece.split_whitespace()).filter(|word| !word.contains('/'));
    prose
        .flat_map(words::split)
        .any(|word| SAYS_GONE.iter().any(|stem| words::strip_prefix_ignore_case(word, stem).is_some()))
}

/// The names that a file is given with: `file::name`, and those in the code spans right before and after it.
fn symbols_beside(mention: &Mention) -> Vec<Span> {
    let (text, span) = (&mention.record.document.text, &mention.span);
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
