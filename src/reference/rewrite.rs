//! Rewrites links and paths so that they follow what moves: a record, a log or code.
//!
//! A command asks before it moves files. A rule asks after someone else has.

use memchr::memmem;
use rayon::prelude::*;

use super::{Reference, Setting, fixed_part, number};
use crate::base::{Result, Span, Splice, paths, span};
use crate::document::Document;
use crate::document::name::Name;
use crate::log::links::{self, Repointing};
use crate::log::{Catalog, Page, Record, Site};
use crate::markup::links::SiteBuilder;
use crate::markup::{Link, LinkKind};
use crate::snapshot::Content;

/// The marks around a label that is also the name of its link's definition, as in `[name][]`, are at most so many.
const MAX_SHORTCUT_MARKS: usize = 4;

pub struct Rewriter<'a> {
    /// The logs as they are before the moves.
    pub before: &'a Catalog,
    /// The new path of a file or folder that moves.
    pub moved_to: &'a dyn Fn(&str) -> Option<String>,
}

impl Rewriter<'_> {
    /// The edits to a link that was written for a document at `written_at`, where it led to `old`.
    pub fn link(&self, document: &Document, link: &Link, written_at: &str, old: &str) -> Vec<Splice> {
        let (text, from, target) = (&document.text, self.path_now(written_at), self.path_now(old));
        let renamed = self.renamed_record(old);
        // Where only the name changes, the link keeps its own way of getting there. An id may be an alias, not a path.
        let keeps_its_way =
            link.kind == LinkKind::Path && self.stays_in_folder(old) && self.stays_in_folder(written_at);
        let swapped_in = |span: &Span| renamed.as_ref().and_then(|(record, name)| swap_stem(text, span, record, name));
        let swapped = if keeps_its_way { swapped_in(&link.destination_span) } else { None };
        let repointing = Repointing { text, link, from: &from, target: &target };
        let repointed = swapped.or_else(|| repointing.splice(&self.before.snapshot, written_at));

        let mut splices = self.paths_in_label(text, link, repointed.as_ref(), old);
        if splices.is_empty()
            && let Some((record, name)) = &renamed
        {
            splices.extend(swapped_in(&link.label_span).or_else(|| self.id_in_label(document, link, record, name)));
        }
        splices.extend(repointed);
        splices
    }

    /// The edit to a path that is no link, and that meant the path or glob `old`. `None` where that has not moved.
    pub fn path(&self, reference: &Reference, old: &str) -> Option<Splice> {
        let written = reference.written();
        let new = if reference.setting == Setting::Navigation {
            // An entry may drop the number or the extension of its page, so only its folder changes.
            paths::join(&self.path_end(paths::parent(written), old)?, paths::file_name(written))
        } else {
            let leads_to_old = |base: &&str| paths::resolve(base, written).is_some_and(|path| path == old);
            let base =
                paths::ancestors(&reference.place.path).find(leads_to_old).or_else(|| without_tail(old, written))?;
            let moved = (self.moved_to)(fixed_part(old))?;
            respell(written, base, &paths::join(&moved, paths::below(old, fixed_part(old))?))?
        };
        Some(Splice::new(reference.place.span.clone(), new).replacing(written))
    }

    /// What to write for `word`, if it spells the end of the path `old`, or of a folder above it that moves.
    fn path_end(&self, word: &str, old: &str) -> Option<String> {
        let tail = word.trim_start_matches("./").trim_matches('/');
        let (shown, root) = paths::upwards(old).find_map(|path| Some((path, without_tail(path, tail)?)))?;
        let now = (self.moved_to)(shown).filter(|now| without_tail(now, tail).is_none())?;
        Some(word.replacen(tail, paths::below(&now, root).unwrap_or(&now), 1))
    }

    pub fn path_now(&self, path: &str) -> String {
        (self.moved_to)(path).unwrap_or_else(|| path.to_owned())
    }

    fn record_holding(&self, path: &str) -> Option<&Record> {
        paths::upwards(path).find_map(|path| self.before.record_at(path))
    }

    fn stays_in_folder(&self, path: &str) -> bool {
        let location = self.record_holding(path).map_or(path, Record::location);
        paths::parent(&self.path_now(location)) == paths::parent(location)
    }

    /// The record that `path` is or lies in, with its new name, if that differs.
    fn renamed_record(&self, path: &str) -> Option<(&Record, Name)> {
        let record = self.record_holding(path)?;
        let name = Name::of(&self.path_now(&record.path));
        // A file in the record's folder keeps its name, even one that repeats the folder's.
        let repeats_stem = paths::below(path, record.location()).is_some_and(|below| below.contains(&record.name.stem));
        (name.stem != record.name.stem && !repeats_stem).then_some((record, name))
    }

    /// Changes each word of a label that repeats the link's destination, or shows the way to `old`.
    fn paths_in_label(&self, text: &str, link: &Link, repointed: Option<&Splice>, old: &str) -> Vec<Splice> {
        let (label, destination) = (&link.label_span, &link.destination_span);
        let names_definition =
            link.span.len() <= label.len() + MAX_SHORTCUT_MARKS && !link.span.contains(&destination.start);
        if span::overlap(label, destination) || names_definition {
            return Vec::new();
        }
        let mut splices = Vec::new();
        for Span { start, end } in paths::words(text.get(label.clone()).unwrap_or("")) {
            let span = label.start + start..label.start + end;
            let word = &text[span.clone()];
            // Without a slash it may be a plain word. An image in a label is a link of its own.
            if word.contains('/') && link.label.contains(word) {
                let repeated =
                    repointed.filter(|splice| text[splice.span.clone()] == *word).map(|splice| splice.text.clone());
                let new = repeated.or_else(|| self.path_end(word, old));
                splices.extend(new.map(|new| Splice::new(span, new).replacing(word)));
            }
        }
        splices
    }

    /// Gives the id in a link's label the number of the record's new `name`.
    fn id_in_label(&self, document: &Document, link: &Link, record: &Record, name: &Name) -> Option<Splice> {
        if let Some(old) = record.name.number() {
            return number::relabel(document, link, old.number, name.number()?.number, record);
        }
        let numbered = self.before.records_of(self.before.log_of(record)).iter().rfind(|other| other.id.is_some());
        number::fill_label(document, link, name, numbered.and_then(number::in_title))
    }
}

/// The way from the folder `base` to `path`, in the form of `written`. `None` if it would need quoting or escaping.
fn respell(written: &str, base: &str, path: &str) -> Option<String> {
    let way = paths::relative(base, path);
    let lead = ["/", "./"].into_iter().find(|lead| written.starts_with(lead) && !way.starts_with("../"));
    let tail = if written.ends_with('/') { "/" } else { "" };
    // A bare word would no longer be read as a path.
    let lead = lead.unwrap_or(if tail.is_empty() && !paths::is_path(&way) { "./" } else { "" });
    let is_plain = |c: char| c.is_alphanumeric() || "/.-_".contains(c) || written.contains(c);
    way.chars().all(is_plain).then(|| format!("{lead}{way}{tail}"))
}

/// Finds the documents that may link to what moves, without parsing the others.
pub struct Backlinks<'a> {
    /// How the names of the moving files and folders open. However a link spells a name, this part stays as it is.
    openings: Vec<String>,
    /// Whether a document's own links may all need another way.
    is_moving: &'a (dyn Fn(&str) -> bool + Sync),
}

impl<'a> Backlinks<'a> {
    pub fn new<'p>(
        catalog: &Catalog,
        moving: impl Iterator<Item = &'p str>,
        is_moving: &'a (dyn Fn(&str) -> bool + Sync),
    ) -> Backlinks<'a> {
        let opening = |path: &str| {
            let stem = Name::of(path).stem;
            let may_lack_number = Site::built_by(SiteBuilder::Docusaurus, &catalog.snapshot, path).is_some();
            let name = if may_lack_number { links::unnumbered(&stem) } else { &stem };
            name.chars().take_while(|c| c.is_ascii_alphanumeric() || *c == '-').collect()
        };
        Backlinks { openings: moving.map(opening).collect(), is_moving }
    }

    pub fn is_named_in(&self, text: &[u8]) -> bool {
        self.openings.iter().any(|opening| memmem::find(text, opening.as_bytes()).is_some())
    }

    /// What `read` makes of each such document among `paths`.
    pub fn read<T: Send>(
        &self,
        catalog: &Catalog,
        paths: &[&str],
        read: impl Fn(&Page) -> Option<T> + Sync,
    ) -> Result<Vec<T>> {
        let read_one = |path: &&str| {
            if let Some(record) = catalog.record_at(path) {
                return Ok(read(record));
            }
            let Some(Content::Bytes(bytes)) = catalog.snapshot.read(path)? else { return Ok(None) };
            if (self.is_moving)(path) || self.is_named_in(&bytes) { Ok(read(&catalog.page(path)?)) } else { Ok(None) }
        };
        paths.par_iter().map(read_one).filter_map(Result::transpose).collect()
    }
}

/// The folder from which `tail` leads to `path`.
fn without_tail<'a>(path: &'a str, tail: &str) -> Option<&'a str> {
    match path.strip_suffix(tail)? {
        "" => Some(""),
        head => head.strip_suffix('/'),
    }
}

fn swap_stem(text: &str, within: &Span, record: &Record, name: &Name) -> Option<Splice> {
    let start = within.start + text.get(within.clone())?.rfind(&record.name.stem)?;
    Some(Splice::new(start..start + record.name.stem.len(), &name.stem).replacing(&record.name.stem))
}
