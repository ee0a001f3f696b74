//! Picks the citations out of a file's text.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashSet;
use memchr::memmem::Finder;
use rayon::prelude::*;

use super::list::{self, Member, Opening};
use super::{Citation, Cited, Scan};
use crate::base::{Place, Result, Span, Text, paths, words};
use crate::document::id::Written;
use crate::document::name::{Name, names_a_template};
use crate::document::vocabulary::naming::RECORD_PREFIXES;
use crate::document::vocabulary::prose::is_one_of;
use crate::log::{Record, discover};
use crate::markup::{BlockKind, Markup};
use crate::side::Side;
use crate::snapshot::{Content, Kind, Snapshot};

/// How far before a citation its line is read, for a URL or another project's name.
const LOOK_BEHIND: usize = 300;
const HISTORY_FILES: [&str; 7] = ["changelog", "changes", "history", "news", "releases", "releasenotes", "changeset"];
const GENERATED_ENDINGS: [&str; 9] =
    [".lock", "-lock.json", "-lock.yaml", ".sum", ".min.js", ".map", ".snap", ".sarif", ".svg"];

pub struct Scanner<'a> {
    side: &'a Side,
    /// Each prefix that records have.
    prefixes: Vec<Finder<'static>>,
    /// Each log's own folder name with a slash.
    folders: Vec<Finder<'static>>,
    dirs: BTreeSet<&'a str>,
}

/// What looks like a citation, before its surroundings are read.
struct Hit {
    span: Span,
    cited: Cited,
    digits: Span,
    /// The further numbers of the list that it opens.
    members: Vec<Member>,
}

/// The ids in `adr-template.md` are samples, wherever it is kept. A plain `template.md` may be about anything.
fn is_record_template(stem: &str) -> bool {
    names_a_template(stem) && words::split(stem).any(|word| is_one_of(word, RECORD_PREFIXES))
}

impl<'a> Scanner<'a> {
    /// Looks for the records of `side`, and for those that only `before` had.
    pub fn new(side: &'a Side, before: Option<&'a Side>) -> Scanner<'a> {
        let sides = || std::iter::once(side).chain(before);
        let finders =
            |needles: BTreeSet<String>| needles.iter().map(|needle| Finder::new(needle).into_owned()).collect();
        let dirs: BTreeSet<&str> =
            sides().flat_map(|side| &side.logs).map(|log| log.dir.as_str()).filter(|dir| !dir.is_empty()).collect();
        let prefixes = finders(
            sides()
                .flat_map(|side| side.prefixes())
                .map(|prefix| prefix.split('-').next().unwrap_or(prefix).to_owned())
                .collect(),
        );
        let folders = finders(dirs.iter().map(|dir| format!("{}/", paths::file_name(dir))).collect());
        Scanner { side, prefixes, folders, dirs }
    }

    /// Whether the file is prose or code of this project, whose citations someone would correct.
    pub fn wants(&self, path: &str) -> bool {
        let is_history = |name: &str| HISTORY_FILES.contains(&words::fold(name).as_str());
        let is_data = |folder: &str| discover::is_unwritten(folder) || is_history(folder);
        let is_prose = Markup::of(path).is_some() || ["", "txt"].contains(&paths::extension(path));
        !(GENERATED_ENDINGS.iter().any(|ending| path.ends_with(ending))
            || path == crate::config::FILE
            || is_prose && (is_history(paths::stem(path)) || is_record_template(paths::stem(path)))
            || paths::parent(path).split('/').any(is_data)
            || self.side.is_log_matter(path)
            || self.side.indexes().any(|index| index.page.path == path)
            || self.side.settings.citations.exclude.iter().any(|glob| glob.covers(path)))
    }

    /// The citations in the records and the tracked files among `paths`, all of them as `added`.
    pub(super) fn scan(&self, side: &Side, paths: &[&str]) -> Result<Scan> {
        let snapshot = &side.snapshot;
        let is_text = |path: &&str| {
            snapshot.entry(path).is_some_and(|entry| entry.kind == Kind::File && entry.is_tracked()) && self.wants(path)
        };
        let mut scan = self.scan_all(snapshot, &paths.par_iter().copied().filter(is_text).collect::<Vec<_>>())?;
        let records = paths.par_iter().filter_map(|path| side.record_at(path).filter(|record| record.path == *path));
        scan.added.par_extend(records.flat_map_iter(|record| self.in_record(record)));
        Ok(scan)
    }

    /// Each id in its prose, once. Its title, relations, links and paths have rules of their own, and code is a sample.
    fn in_record(&self, record: &Record) -> Vec<Citation> {
        let document = &record.document;
        if self.side.settings.citations.exclude.iter().any(|glob| glob.covers(&record.path)) {
            return Vec::new();
        }
        let mut citations = self.in_text(&record.path, &document.text);
        if citations.is_empty() {
            return citations;
        }
        let mut others: Vec<Span> = document.body.links.iter().map(|link| link.span.clone()).collect();
        others.extend(document.relations.iter().map(|relation| relation.span.clone()));
        others.extend(document.fields.iter().map(|field| field.span.clone()));
        others.extend(document.body.comments.iter().cloned());
        others.sort_by_key(|span| span.start);
        let mut others = others.into_iter().peekable();
        let mut seen = HashSet::default();
        citations.retain(|citation| {
            let at = citation.place.span.start;
            while others.next_if(|span| span.end <= at).is_some() {}
            let is_prose = document.body.block_at(at).is_some_and(|block| block.kind != BlockKind::Code);
            let is_in_path = document.text[..at].ends_with('/') && !document.text[..at - 1].ends_with(char::is_numeric);
            let is_id = matches!(citation.cited, Cited::Id(_)) && !is_in_path;
            is_prose && is_id && others.peek().is_none_or(|span| at < span.start) && seen.insert(citation.cited.clone())
        });
        citations
    }

    pub fn scan_all(&self, snapshot: &Snapshot, wanted: &[&str]) -> Result<Scan> {
        snapshot.prefetch(wanted.iter().copied());
        let scan_file = |path: &&str| match snapshot.read(path)? {
            Some(Content::Bytes(bytes)) if memchr::memchr(0, &bytes).is_none() => Ok(Some(self.in_bytes(path, &bytes))),
            _ => Ok(None),
        };
        let found: Vec<Option<Vec<Citation>>> = wanted.par_iter().map(scan_file).collect::<Result<_>>()?;
        let scanned = found.iter().flatten().count();
        Ok(Scan {
            scanned,
            skipped: found.len() - scanned,
            added: found.into_iter().flatten().flatten().collect(),
            standing: Vec::new(),
        })
    }

    fn in_bytes(&self, path: &str, bytes: &[u8]) -> Vec<Citation> {
        if !self.prefixes.iter().chain(&self.folders).any(|finder| finder.find(bytes).is_some()) {
            return Vec::new();
        }
        self.in_text(path, &Text::new(String::from_utf8_lossy(bytes)))
    }

    /// The citations in `text`, which is or stands in for the file at `path`.
    pub fn in_text(&self, path: &str, text: &Arc<Text>) -> Vec<Citation> {
        let hits = |finders: &[Finder]| -> Vec<usize> {
            finders.iter().flat_map(|finder| finder.find_iter(text.as_bytes())).collect()
        };
        let by_path = hits(&self.folders).into_iter().filter_map(|at| self.path_at(path, text, at));
        let by_id = hits(&self.prefixes).into_iter().filter_map(|at| self.id_at(text, at));
        let mut found: Vec<Hit> =
            by_path.chain(by_id).filter(|hit| !self.is_foreign(path, text, hit.span.start)).collect();
        found.sort_by_key(|hit| hit.span.start);
        found.dedup_by(|later, earlier| later.span.start < earlier.span.end);
        let mut citations = Vec::with_capacity(found.len());
        for Hit { span, cited, digits, members } in found {
            let is_in_list = !members.is_empty();
            citations.push(Citation { place: Place::new(path, text, span), cited: cited.clone(), digits, is_in_list });
            let Cited::Id(first) = cited else { continue };
            for Member { written, span } in members {
                let cited = Cited::Id(written.id(&first.prefix));
                let digits = span.start..span.start + written.digits.end;
                citations.push(Citation { place: Place::new(path, text, span), cited, digits, is_in_list });
            }
        }
        citations
    }

    fn id_at(&self, text: &str, at: usize) -> Option<Hit> {
        let (before, rest) = text.split_at(at);
        let continues_a_word = before.ends_with(|c: char| c.is_alphanumeric() || c == '_')
            || before.strip_suffix('-').is_some_and(|word| word.ends_with(|c: char| c.is_ascii_uppercase()));
        let written = Written::read(rest)?;
        if continues_a_word || Name::read(&rest[..rest.floor_char_boundary(20)]).date().is_some() {
            return None;
        }
        let lead = &rest[..written.digits.start];
        let opening =
            if lead.strip_prefix(&written.prefix) == Some("s ") { Opening::Plural } else { Opening::Singular };
        let members = list::members(text, &written, opening, at + written.end);
        let is_plainly_written = match opening {
            Opening::Singular => lead.ends_with(['-', ' ']) && lead.len() == written.prefix.len() + 1,
            // "We wrote ADRs 3 years ago" cites nothing.
            Opening::Plural => written.is_padded() || !members.is_empty(),
        };
        let is_ours = self.side.prefixes().any(|prefix| prefix == written.prefix) || !written.prefix.contains('-');
        if !is_plainly_written || !is_ours {
            return None;
        }
        let digits = at + written.digits.start..at + written.digits.end;
        Some(Hit { span: at..at + written.end, cited: Cited::Id(written.id("")), digits, members })
    }

    fn path_at(&self, file: &str, text: &str, at: usize) -> Option<Hit> {
        memchr::memchr(b'.', &text.as_bytes()[at..text.len().min(at + LOOK_BEHIND)])?;
        let in_path = |c: char| c.is_alphanumeric() || "-_./+".contains(c);
        let start = at
            - text[..at].chars().rev().take(LOOK_BEHIND).take_while(|c| in_path(*c)).map(char::len_utf8).sum::<usize>();
        let end =
            at + text[at..].chars().take(LOOK_BEHIND).take_while(|c| in_path(*c)).map(char::len_utf8).sum::<usize>();
        let written = text[start..end].trim_end_matches('.');
        let in_a_log = |path: &String| paths::ancestors(path).any(|dir| self.dirs.contains(dir));
        let mut readings: Vec<String> =
            paths::ancestors(file).filter_map(|base| paths::resolve(base, written)).filter(in_a_log).collect();
        readings.sort_by_key(|path| self.side.snapshot.entry(path).is_none());
        let path = readings
            .into_iter()
            .next()
            .filter(|path| Markup::of(path).is_some() && Name::of(path).follows_a_scheme())?;
        Some(Hit {
            span: start..start + written.len(),
            cited: Cited::Path(path),
            digits: start..start,
            members: Vec::new(),
        })
    }

    /// Whether the citation sits in a URL or follows another project's name.
    fn is_foreign(&self, path: &str, text: &str, at: usize) -> bool {
        let before =
            text[text.ceil_char_boundary(at.saturating_sub(LOOK_BEHIND))..at].rsplit('\n').next().unwrap_or("");
        let token = before.rsplit(|c: char| c.is_whitespace() || "\"'<[".contains(c)).next().unwrap_or("");
        let after = &text[at..text.floor_char_boundary(at + LOOK_BEHIND)];
        let labels_a_url = Markup::assumed(path).syntax().labels_a_url(before, after);
        let lead = before
            .trim_end_matches(|c: char| !c.is_alphanumeric())
            .trim_end_matches("'s")
            .trim_end_matches("’s")
            .trim_end_matches('`')
            .to_lowercase();
        let follows = |name: &String| {
            lead.strip_suffix(&name.to_lowercase()).is_some_and(|rest| !rest.ends_with(char::is_alphanumeric))
        };
        token.contains("://")
            || token.ends_with(':') && after.starts_with("//")
            || labels_a_url
            || self.side.settings.citations.external.iter().any(follows)
    }
}
