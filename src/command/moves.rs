//! Moves records, and rewrites the links to them and from them.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Draft, Event, Outcome, unfollowed};
use crate::base::{Result, Span, Splice, paths};
use crate::document::Keep;
use crate::document::name::Name;
use crate::edit::number;
use crate::log::links::Repointing;
use crate::log::{Destination, Page, Record, Site, links};
use crate::markup::links::SiteBuilder;
use crate::markup::{Link, LinkKind, Markup};
use crate::side::Side;
use crate::snapshot::{Content, Found, Kind};

/// Splices, by the present path of the file that they are for.
pub type Edits = BTreeMap<String, Vec<Splice>>;

/// Old and new paths of files, and of the folders that move whole.
#[derive(Default)]
pub struct Moves(BTreeMap<String, String>);

impl Moves {
    /// Sends a record to the file or folder `to`, with its translations and its folder of assets.
    pub fn add(&mut self, side: &Side, record: &Record, to: &str) {
        let new_stem = if record.is_folder { paths::file_name(to) } else { paths::stem(to) };
        let (old, new) = (paths::join(record.folder(), &record.name.stem), paths::join(paths::parent(to), new_stem));
        for (path, _) in side.snapshot.starting_with(old.clone()) {
            let rest = &path[old.len()..];
            if (rest.starts_with('/') || rest.starts_with('.'))
                && side.record_at(path).is_none_or(|other| other.at == record.at)
            {
                self.0.insert(path.to_owned(), format!("{new}{rest}"));
            }
        }
        if side.snapshot.has_folder(&old) {
            self.0.insert(old, new);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn target<'a>(&'a self, path: &'a str) -> &'a str {
        self.0.get(path).map_or(path, String::as_str)
    }

    /// Carries the moves out, together with `other_edits` to the same texts.
    pub fn apply(&self, draft: &mut Draft, side: &Side, mut other_edits: Edits) -> Outcome<()> {
        let needles: Vec<String> = self.0.keys().map(|path| opening_of_name(side, path)).collect();
        let files =
            side.snapshot.files("").filter(|(path, entry)| entry.kind == Kind::File && Markup::of(path).is_some());
        let mut documents: Vec<&str> = files.map(|(path, _)| path).collect();
        for page in self.pages(draft, side, &documents, &needles)? {
            let mut splices: Vec<Splice> =
                page.links().flat_map(|(link, destination)| self.rewrite(side, &page, link, destination)).collect();
            if page.document.foreign_encoding.is_some() && !self.moves(&page.path) {
                if !splices.is_empty() {
                    draft.events.push(Event::LinksLeft { path: page.path.clone() });
                }
                continue;
            }
            splices.extend(other_edits.remove(&page.path).unwrap_or_default());
            draft.edit(&page, splices)?;
        }
        documents.retain(|path| side.record_at(path).is_none_or(|record| !is_plain_text(record)));
        // The links of a document that moves may all need another way.
        unfollowed::name(draft, &side.snapshot, self, &documents, &|path, text| {
            paths::parent(self.target(path)) != paths::parent(path)
                || needles.iter().any(|needle| text.contains(needle))
        })?;
        for (path, splices) in other_edits {
            if let Some(text) = draft.text(&path)? {
                draft.splice(&path, &text, splices);
            }
        }
        for (from, to) in &self.0 {
            // A folder has no entry: it moves with its files.
            if side.snapshot.entry(from).is_some() {
                draft.rename(from, to)?;
            }
        }
        Ok(())
    }

    fn moves(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    /// The documents that move, or that link to a file that does.
    fn pages(&self, draft: &Draft, side: &Side, paths: &[&str], needles: &[String]) -> Result<Vec<Page>> {
        paths.par_iter().map(|path| self.page(draft, side, path, needles)).filter_map(Result::transpose).collect()
    }

    /// The document at `path`, if the moves concern it. One that holds none of `needles` need not be parsed.
    fn page(&self, draft: &Draft, side: &Side, path: &str, needles: &[String]) -> Result<Option<Page>> {
        if let Some(record) = side.record_at(path) {
            return Ok(self.concerns(record).then(|| record.page.clone()));
        }
        let Some(Content::Bytes(bytes)) = side.snapshot.read(path)? else { return Ok(None) };
        if !self.moves(path) && !needles.iter().any(|needle| memchr::memmem::find(&bytes, needle.as_bytes()).is_some())
        {
            return Ok(None);
        }
        let document = match side.indexes().find(|index| index.page.path == path) {
            Some(index) => index.page.document.clone(),
            None => draft.loader.library.document(&side.snapshot, path, Keep::Metadata)?,
        };
        let page = Page::new(&side.snapshot, path, document);
        Ok(self.concerns(&page).then_some(page))
    }

    fn concerns(&self, page: &Page) -> bool {
        self.moves(&page.path)
            || page.destinations.iter().filter_map(Destination::found).any(|path| self.moves(path))
            || page.links().any(|(link, _)| self.cut_short(page, link).is_some())
    }

    /// The moving file that `link` is meant to lead to, though a `#` in its name, as in `####-slug.md`, cuts it short.
    fn cut_short(&self, page: &Page, link: &Link) -> Option<String> {
        let whole = link.destination.as_str();
        if links::path_part(whole) == whole {
            return None;
        }
        let fragment =
            page.document.syntax().fragment(paths::extension(whole)).map_or(0, |fragment| fragment.len() + 1);
        let written = &whole[..whole.len() - fragment];
        let from = if written.starts_with('/') { "" } else { paths::parent(&page.path) };
        paths::resolve(from, written).filter(|path| links::path_part(path) != path && self.moves(path))
    }

    /// The present path of the file that `link` must still lead to after the moves.
    fn linked_path(&self, side: &Side, page: &Page, link: &Link, destination: &Destination) -> Option<String> {
        if let Some(found) = destination.found().filter(|path| self.moves(path)) {
            return Some(found.to_owned());
        }
        if let Some(meant) = self.cut_short(page, link) {
            return Some(meant);
        }
        // As written, not through symlinks; this also reaches into submodules.
        let written = links::path_part(&link.destination);
        let is_relative = !written.is_empty() && !written.starts_with('/') && !links::is_url(written);
        if is_relative
            && link.kind == LinkKind::Path
            && let Some(literal) = paths::resolve(paths::parent(&page.path), &links::decode(written))
            && side.snapshot.find(&literal) != Found::Nothing
        {
            return Some(literal);
        }
        // A target that is ignored or gone keeps its place too, unless an interrupted run has rebased the link already.
        if let Destination::Missing(target) = destination {
            let is_rebased = links::resolve_as(&side.snapshot, self.target(&page.path), &link.destination, link.kind)
                .found()
                .is_some();
            return (!is_rebased).then(|| target.clone());
        }
        destination.found().map(str::to_owned)
    }

    fn rewrite(&self, side: &Side, page: &Page, link: &Link, destination: &Destination) -> Vec<Splice> {
        let Some(old) = self.linked_path(side, page, link, destination) else { return Vec::new() };
        let (source, from, new) = (&page.document.text, self.target(&page.path), self.target(&old));
        let written = links::path_part(&link.destination);
        if old == new && (paths::parent(from) == paths::parent(&page.path) || written.starts_with('/')) {
            return Vec::new();
        }
        let mut label = None;
        if let Some((record, name)) = self.renamed_record(side, &old) {
            // A file in the record's folder keeps its name, even one that repeats the folder's.
            let repeats_stem =
                paths::below(&old, record.location()).is_some_and(|below| below.contains(&record.name.stem));
            if repeats_stem {
                return self.repoint(side, page, link, &old, None);
            }
            label =
                swap_stem(source, &link.label_span, record, &name).or_else(|| relabel(side, page, link, record, &name));
            // Where only the name changes, the link keeps its own way of getting there.
            let stays_in_folder = paths::parent(self.target(record.location())) == record.folder();
            // An id need not spell the path: it may be an alias.
            if stays_in_folder
                && link.kind == LinkKind::Path
                && let Some(swapped) = swap_stem(source, &link.destination_span, record, &name)
            {
                return label.into_iter().chain([swapped]).collect();
            }
        }
        self.repoint(side, page, link, &old, label)
    }

    /// Points `link` at where the file `old` goes. `label` is the change to its label, where that is known already.
    fn repoint(&self, side: &Side, page: &Page, link: &Link, old: &str, label: Option<Splice>) -> Vec<Splice> {
        let (source, written) = (&page.document.text, links::path_part(&link.destination));
        let repointing = Repointing { text: source, link, from: self.target(&page.path), target: self.target(old) };
        let Some(repointed) = repointing.splice(&side.snapshot, &page.path) else {
            return Vec::from_iter(label);
        };
        let label = label.or_else(|| follow_spelled_path(source, link, written, &repointed.text));
        label.into_iter().chain([repointed]).collect()
    }

    /// The record that `path` is or lies in, with its new name, if that differs.
    fn renamed_record<'a>(&self, side: &'a Side, path: &str) -> Option<(&'a Record, Name)> {
        let record =
            side.record_at(path).or_else(|| paths::ancestors(path).find_map(|folder| side.record_at(folder)))?;
        let name = Name::of(self.target(&record.path));
        (name.stem != record.name.stem).then_some((record, name))
    }
}

fn is_plain_text(record: &Record) -> bool {
    record.document.unreadable.is_none() && record.document.foreign_encoding.is_none()
}

/// However a link spells a name, the letters and digits that it opens with stay as they are.
fn opening_of_name(side: &Side, path: &str) -> String {
    let stem = Name::of(path).stem;
    let may_lack_number = Site::built_by(SiteBuilder::Docusaurus, &side.snapshot, path).is_some();
    let name = if may_lack_number { links::unnumbered(&stem) } else { &stem };
    name.chars().take_while(|c| c.is_ascii_alphanumeric() || *c == '-').collect()
}

/// Gives the id in a link's label the number of the record's new `name`.
fn relabel(side: &Side, page: &Page, link: &Link, record: &Record, name: &Name) -> Option<Splice> {
    if let Some(old) = record.name.number() {
        return number::relabel(&page.document, link, old.number, name.number()?.number, record);
    }
    let numbered = side.records_of(side.log_of(record)).iter().rfind(|other| other.id.is_some());
    number::fill_label(&page.document, link, name, numbered.and_then(number::in_title))
}

fn swap_stem(source: &str, within: &Span, record: &Record, name: &Name) -> Option<Splice> {
    let start = within.start + source.get(within.clone())?.rfind(&record.name.stem)?;
    Some(Splice::new(start..start + record.name.stem.len(), &name.stem))
}

/// A label that spells out the link's path changes with it.
fn follow_spelled_path(source: &str, link: &Link, old: &str, new: &str) -> Option<Splice> {
    if !old.contains('/') {
        return None;
    }
    let start = link.label_span.start + source.get(link.label_span.clone())?.find(old)?;
    Some(Splice::new(start..start + old.len(), new))
}
