//! Picks the citations out of a file's text. It needs the names of records, but nothing that they say.

use std::collections::BTreeSet;
use std::sync::Arc;

use memchr::memmem::Finder;
use rayon::prelude::*;

use super::list::{self, Member, Opening};
use super::repository::names_a_repository;
use super::{Citation, Cited, Scan};
use crate::base::{Place, Result, Span, Text, paths, span};
use crate::config::Settings;
use crate::document::id::{DEFAULT_PREFIX, Written};
use crate::document::name::Name;
use crate::document::vocabulary::prose::COUNTING_WORDS;
use crate::log::{Destination, links};
use crate::markup::Markup;
use crate::snapshot::{Content, Snapshot};

/// How far before a citation its line is read, for a URL or another project's name.
const LOOK_BEHIND: usize = 300;

const MIN_HASH: usize = 4;

pub struct CitationReader<'a> {
    snapshot: &'a Snapshot,
    settings: &'a Settings,
    prefixes: BTreeSet<&'a str>,
    dirs: BTreeSet<&'a str>,
    /// The first word of each prefix.
    openings: Vec<Finder<'static>>,
    /// Each log's own folder name with a slash.
    folders: Vec<Finder<'static>>,
    /// Whether to keep the citations that seem to name another repository.
    pub(super) keeps_qualified: bool,
}

/// What looks like a citation, before its surroundings are read.
struct Hit {
    span: Span,
    cited: Cited,
    digits: Span,
    /// The further numbers of the list that it opens.
    members: Vec<Member>,
}

impl<'a> CitationReader<'a> {
    /// Looks for ids with one of `prefixes`, and for paths into one of `dirs`, as they are in `snapshot`.
    pub fn new(
        snapshot: &'a Snapshot,
        settings: &'a Settings,
        prefixes: BTreeSet<&'a str>,
        mut dirs: BTreeSet<&'a str>,
    ) -> CitationReader<'a> {
        let finders =
            |needles: BTreeSet<String>| needles.iter().map(|needle| Finder::new(needle).into_owned()).collect();
        dirs.remove("");
        let openings =
            finders(prefixes.iter().chain([&DEFAULT_PREFIX]).map(|prefix| first_word(prefix).to_owned()).collect());
        let folders = finders(dirs.iter().map(|dir| format!("{}/", paths::file_name(dir))).collect());
        CitationReader { snapshot, settings, prefixes, dirs, openings, folders, keeps_qualified: false }
    }

    pub fn scan_all(&self, snapshot: &Snapshot, wanted: &[&str]) -> Result<Scan> {
        snapshot.prefetch(wanted.iter().copied());
        let scan_file = |path: &&str| match snapshot.read(path)? {
            Some(Content::Bytes(bytes)) if memchr::memchr(0, &bytes).is_none() => Ok(Some(self.in_bytes(path, bytes))),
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

    fn in_bytes(&self, path: &str, bytes: Vec<u8>) -> Vec<Citation> {
        if !self.openings.iter().chain(&self.folders).any(|finder| finder.find(&bytes).is_some()) {
            return Vec::new();
        }
        self.in_text(path, &crate::base::decode(bytes).text)
    }

    /// The citations in `text`, which is or stands in for the file at `path`.
    pub fn in_text(&self, path: &str, text: &Arc<Text>) -> Vec<Citation> {
        let hits = |finders: &[Finder]| -> Vec<usize> {
            finders.iter().flat_map(|finder| finder.find_iter(text.as_bytes())).collect()
        };
        let by_path = hits(&self.folders).into_iter().filter_map(|at| self.path_at(path, text, at));
        let by_id =
            hits(&self.openings).into_iter().filter_map(|at| self.id_at(text, at).or_else(|| name_at(text, at)));
        let mut found: Vec<Hit> =
            by_path.chain(by_id).filter(|hit| !self.is_foreign(path, text, hit.span.start)).collect();
        found.retain(|hit| self.keeps_qualified || !names_a_repository(self.snapshot, text, &hit.span));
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
            // In `ADR 25건`, a counting word follows the number.
            Opening::Singular
                if lead.ends_with(' ') && !written.is_padded() && rest[written.end..].starts_with(COUNTING_WORDS) =>
            {
                false
            }
            Opening::Singular => lead.ends_with(['-', ' ']) && lead.len() == written.prefix.len() + 1,
            // "We wrote ADRs 3 years ago" cites nothing.
            Opening::Plural => written.is_padded() || !members.is_empty(),
        };
        let is_ours = self.prefixes.contains(written.prefix.as_str())
            || !written.prefix.contains('-')
                && self.prefixes.iter().any(|prefix| written.prefix.starts_with(first_word(prefix)));
        if !is_plainly_written || !is_ours {
            return None;
        }
        let digits = at + written.digits.start..at + written.digits.end;
        Some(Hit { span: at..at + written.end, cited: Cited::Id(written.id("")), digits, members })
    }

    fn path_at(&self, file: &str, text: &str, at: usize) -> Option<Hit> {
        memchr::memchr(b'.', &text.as_bytes()[at..text.len().min(at + LOOK_BEHIND)])?;
        let Span { start, end } = span::widen(text, &(at..at), paths::is_in_path);
        let written = text[start..end].trim_end_matches('.');
        let in_a_log = |path: &String| paths::ancestors(path).any(|dir| self.dirs.contains(dir));
        let mut readings: Vec<String> =
            paths::ancestors(file).filter_map(|base| paths::resolve(base, written)).filter(in_a_log).collect();
        readings.sort_by_key(|path| self.snapshot.entry(path).is_none());
        // A link has only the readings that its page gives it.
        let is_link = text[..start].ends_with("](") && Markup::of(file) == Some(Markup::Markdown);
        if is_link && let Destination::Missing(target) = links::resolve(self.snapshot, file, written) {
            readings = vec![target];
        }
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

    /// Whether the citation sits in a URL or follows a name that the settings give as another project's.
    pub fn is_foreign(&self, path: &str, text: &str, at: usize) -> bool {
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
            || self.settings.citations.external.iter().any(follows)
    }
}

fn first_word(prefix: &str) -> &str {
    prefix.split('-').next().unwrap_or(prefix)
}

/// A prefix with a hash or a date. It cites something only if a record goes by it.
fn name_at(text: &str, at: usize) -> Option<Hit> {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    let word = text[at..text.floor_char_boundary(at + LOOK_BEHIND)].split(|c| !is_in_word(c)).next()?;
    let (_, id) = word.split_once('-')?;
    if text[..at].ends_with(is_in_word) || id.len() < MIN_HASH || !id.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    Some(Hit {
        span: at..at + word.len(),
        cited: Cited::Name(word.to_lowercase()),
        digits: at..at,
        members: Vec::new(),
    })
}
