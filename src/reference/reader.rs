//! Picks the citations out of a file's text. It needs the names of records, but nothing that they say.

use std::collections::BTreeSet;
use std::sync::Arc;

use memchr::memmem::Finder;
use rayon::prelude::*;

use super::{Reference, Referent, Scan, Setting, list, project};
use crate::base::{self, Place, Result, Span, Text, paths, span, text, words};
use crate::config::Settings;
use crate::document::id::{DEFAULT_PREFIX, Written};
use crate::document::name::Name;
use crate::document::vocabulary::prose::COUNTING_WORDS;
use crate::log::{Destination, links};
use crate::markup::Markup;
use crate::snapshot::{Content, Snapshot};

/// How far before a citation its line is read, for a URL or another project's name.
const LOOK_BEHIND: usize = 300;

/// The fewest characters of a hash that stands for a record.
const MIN_HASH: usize = 4;

pub struct CitationReader<'a> {
    snapshot: &'a Snapshot,
    settings: &'a Settings,
    prefixes: BTreeSet<&'a str>,
    dirs: BTreeSet<&'a str>,
    /// What the ids with each prefix open with.
    openings: Vec<Finder<'static>>,
    /// Each log's own folder name with a slash.
    folders: Vec<Finder<'static>>,
    /// Each way to spell an import, with the import's name.
    imports: Vec<(Finder<'static>, &'a str)>,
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
        let openings = finders(prefixes.iter().chain([&DEFAULT_PREFIX]).map(|prefix| opening(prefix)).collect());
        let folders = finders(dirs.iter().map(|dir| format!("{}/", paths::file_name(dir))).collect());
        let mut imports = Vec::new();
        for import in &settings.imports {
            let spellings: BTreeSet<String> =
                import.spellings().flat_map(|it| [it.to_owned(), words::capitalise(it)]).collect();
            imports.extend(spellings.iter().map(|it| (Finder::new(it).into_owned(), import.name.as_str())));
        }
        CitationReader { snapshot, settings, prefixes, dirs, openings, folders, imports }
    }

    /// The citations of this project's records in each of `paths`.
    pub fn scan_all(&self, snapshot: &Snapshot, paths: &[&str]) -> Result<Scan> {
        Scan::of(snapshot, paths, |path, text| self.in_text(path, text))
    }

    /// The citations of this project's records, and of its imports', in `text`, which is or stands in for the file at `path`.
    pub fn in_text(&self, path: &str, text: &Arc<Text>) -> Vec<Reference> {
        let is_import = |name: &String| self.imports.iter().any(|(_, own)| own == name);
        let mut citations = self.of_any_project(path, text);
        citations.retain(|citation| citation.project.as_ref().is_none_or(is_import));
        citations
    }

    /// The citations in `text`, with those that name another project.
    pub fn of_any_project(&self, path: &str, text: &Arc<Text>) -> Vec<Reference> {
        let hits = |finders: &[Finder]| -> Vec<usize> {
            finders.iter().flat_map(|finder| finder.find_iter(text.as_bytes())).collect()
        };
        let cite = |(span, referent)| self.reference(Place::new(path, text, span), referent);
        let by_path = hits(&self.folders).into_iter().filter_map(|at| self.path_at(path, text, at));
        let mut found = self.of_imports(path, text);
        found.extend(by_path.filter_map(cite));
        for at in hits(&self.openings) {
            let Some(mut ids) = self.ids_at(text, at) else {
                found.extend(name_at(text, at).and_then(cite));
                continue;
            };
            let Some(mut first) = cite(ids.remove(0)) else { continue };
            if !ids.is_empty() {
                first.setting = Setting::IdList;
            }
            // The later numbers of a list belong to the project that it opens with.
            for (span, referent) in ids {
                found.push(Reference { place: Place::new(path, text, span), referent, ..first.clone() });
            }
            found.push(first);
        }
        found.sort_by_key(|citation| citation.place.span.start);
        found.dedup_by(|later, earlier| later.place.span.start < earlier.place.span.end);
        found
    }

    /// The ids and paths that follow the name of an import. An import's prefixes are not known until it is read.
    fn of_imports(&self, path: &str, text: &Arc<Text>) -> Vec<Reference> {
        let mut found = Vec::new();
        for (finder, name) in &self.imports {
            for at in finder.find_iter(text.as_bytes()).filter(|at| !text[..*at].ends_with(paths::is_in_path)) {
                let cited = project::after_name(text, at + finder.needle().len());
                let reference = |(span, referent)| Reference::new(Place::new(path, text, span), referent);
                found.extend(cited.map(|cited| Reference { project: Some((*name).to_owned()), ..reference(cited) }));
            }
        }
        found
    }

    /// Each place where `text` has `stem` as a whole name, the way a site's navigation or a wiki link names a page.
    pub fn stems_in(&self, path: &str, text: &Arc<Text>, stem: &str) -> Vec<Reference> {
        let is_in_name = |c: char| c.is_alphanumeric() || "-_".contains(c);
        let mut found = Vec::new();
        for (at, _) in text.match_indices(stem) {
            let end = at + stem.len();
            // A URL or a project's name stands before the whole path.
            let whole = Place::new(path, text, text[..at].trim_end_matches(paths::is_in_path).len()..end);
            if !text[..at].ends_with(is_in_name)
                && !text[end..].starts_with(is_in_name)
                && let Some(mut reference) = self.reference(whole, Referent::Name(stem.to_lowercase()))
            {
                reference.place.span.start = at;
                found.push(reference);
            }
        }
        found
    }

    /// The reference at `place`, with the project that the text around it names. `None` where it sits in a URL.
    pub fn reference(&self, place: Place, referent: Referent) -> Option<Reference> {
        let (text, at) = (&place.text, place.span.start);
        let before =
            text[text.ceil_char_boundary(at.saturating_sub(LOOK_BEHIND))..at].rsplit('\n').next().unwrap_or("");
        let token = before.rsplit(|c: char| c.is_whitespace() || "\"'<[".contains(c)).next().unwrap_or("");
        let after = &text[at..text.floor_char_boundary(at + LOOK_BEHIND)];
        if token.contains("://")
            || token.ends_with(':') && after.starts_with("//")
            || Markup::assumed(&place.path).syntax().labels_a_url(before, after)
        {
            return None;
        }
        let (imports, external) = (&self.settings.imports, &self.settings.citations.external);
        let names = imports.iter().flat_map(|import| import.spellings()).chain(external.iter().map(String::as_str));
        let project = project::declared(names, before).or_else(|| project::inferred(self.snapshot, text, &place.span));
        let import = imports.iter().find(|import| import.spellings().any(|it| Some(it) == project));
        let project = import.map(|import| import.name.as_str()).or(project);
        Some(Reference { project: project.map(str::to_owned), ..Reference::new(place, referent) })
    }

    /// The id at `at`, and after it the further numbers of the list that it opens.
    fn ids_at(&self, text: &str, at: usize) -> Option<Vec<(Span, Referent)>> {
        let (before, rest) = text.split_at(at);
        let continues_a_word = before.ends_with(|c: char| c.is_alphanumeric() || c == '_')
            || before.strip_suffix('-').is_some_and(|word| word.ends_with(|c: char| c.is_ascii_uppercase()));
        let written = Written::read(rest)?;
        if continues_a_word || Name::read(text::head(rest, 20)).date().is_some() {
            return None;
        }
        let lead = &rest[..written.digits.start];
        let is_plural = lead.strip_prefix(&written.prefix) == Some("s ");
        let members = list::members(text, &written, is_plural, at + written.end);
        let is_plainly_written = if is_plural {
            // "We wrote ADRs 3 years ago" cites nothing.
            written.is_padded() || !members.is_empty()
        } else {
            // In `ADR 25건`, a counting word follows the number.
            let is_count =
                lead.ends_with(' ') && !written.is_padded() && rest[written.end..].starts_with(COUNTING_WORDS);
            !is_count && lead.ends_with(['-', ' ']) && lead.len() == written.prefix.len() + 1
        };
        let is_ours = self.prefixes.contains(written.prefix.as_str())
            || !written.prefix.contains('-')
                && self.prefixes.iter().any(|prefix| written.prefix.starts_with(&opening(prefix)));
        if !is_plainly_written || !is_ours {
            return None;
        }
        let mut ids = vec![(at..at + written.end, Referent::Id(written.id("")))];
        ids.extend(members.into_iter().map(|(member, span)| (span, Referent::Id(member.id(&written.prefix)))));
        Some(ids)
    }

    /// The path of a record around `at`, in the `text` of `file`.
    fn path_at(&self, file: &str, text: &str, at: usize) -> Option<(Span, Referent)> {
        memchr::memchr(b'.', &text.as_bytes()[at..text.len().min(at + LOOK_BEHIND)])?;
        let Span { start, end } = span::widen(text, &(at..at), paths::is_in_path);
        let written = text[start..end].trim_end_matches(['.', '%']);
        let in_a_log = |path: &String| paths::ancestors(path).any(|dir| self.dirs.contains(dir));
        let decoded = links::decode(written);
        let meanings = paths::ancestors(file).filter_map(|base| paths::resolve(base, &decoded)).filter(in_a_log);
        let mut path = meanings.min_by_key(|path| self.snapshot.entry(path).is_none());
        // A link means only what its page makes of it.
        let is_link = text[..start].ends_with("](") && Markup::of(file) == Some(Markup::Markdown);
        if is_link && let Destination::Missing(target) = links::resolve(self.snapshot, file, written) {
            path = Some(target);
        }
        let path = path.filter(|path| Markup::of(path).is_some() && Name::of(path).follows_a_scheme())?;
        Some((start..start + written.len(), Referent::Path(path)))
    }
}

impl Scan {
    /// What `find` sees in the text of each of `paths`.
    pub fn of(
        snapshot: &Snapshot,
        paths: &[&str],
        find: impl Fn(&str, &Arc<Text>) -> Vec<Reference> + Sync,
    ) -> Result<Scan> {
        snapshot.prefetch(paths.iter().copied());
        let scan_file = |path: &&str| match snapshot.read(path)? {
            Some(Content::Bytes(bytes)) if base::first_nul(&bytes).is_none() => {
                Ok(Some(find(path, &base::decode(bytes).text)))
            }
            _ => Ok(None),
        };
        let found: Vec<Option<Vec<Reference>>> = paths.par_iter().map(scan_file).collect::<Result<_>>()?;
        let scanned = found.iter().flatten().count();
        let added = found.into_iter().flatten().flatten().collect();
        Ok(Scan { added, standing: Vec::new(), scanned, skipped: paths.len() - scanned })
    }
}

/// The first word of a prefix. A single letter, as in `D-12`, says nothing without its hyphen.
fn opening(prefix: &str) -> String {
    let word = prefix.split('-').next().unwrap_or(prefix);
    if word.len() == 1 { format!("{word}-") } else { word.to_owned() }
}

/// A prefix with a hash or a date. It cites something only if a record goes by it.
fn name_at(text: &str, at: usize) -> Option<(Span, Referent)> {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    let word = text[at..text.floor_char_boundary(at + LOOK_BEHIND)].split(|c| !is_in_word(c)).next()?;
    let (_, id) = word.split_once('-')?;
    if text[..at].ends_with(is_in_word) || id.len() < MIN_HASH || !id.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    Some((at..at + word.len(), Referent::Name(word.to_lowercase())))
}
