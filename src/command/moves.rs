//! Moves records, and rewrites the links to them and from them.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Draft, Outcome};
use crate::base::{Result, Span, Splice, paths};
use crate::document::Keep;
use crate::document::name::Name;
use crate::edit::number;
use crate::log::{Destination, Page, Record, links};
use crate::markup::{Link, Markup};
use crate::side::Side;
use crate::snapshot::{Content, Found, Kind};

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

    fn target<'a>(&'a self, path: &'a str) -> &'a str {
        self.0.get(path).map_or(path, String::as_str)
    }

    /// Carries the moves out. `other_edits` are splices for the same texts, by their present paths.
    pub fn apply(&self, draft: &mut Draft, side: &Side, mut other_edits: BTreeMap<String, Vec<Splice>>) -> Outcome<()> {
        for page in self.pages(draft, side)? {
            let mut splices: Vec<Splice> =
                page.links().flat_map(|(link, destination)| self.rewrite(side, &page, link, destination)).collect();
            if page.document.foreign_encoding.is_some() && !self.0.contains_key(&page.path) {
                draft.notes((!splices.is_empty()).then(|| {
                    format!(
                        "{} links to a moved record but is not UTF-8, so it was left for you to correct.",
                        page.path
                    )
                }));
                continue;
            }
            splices.extend(other_edits.remove(&page.path).unwrap_or_default());
            draft.edit(&page, splices)?;
        }
        for (path, splices) in other_edits {
            draft.text(&path)?.into_iter().for_each(|text| draft.splice(&path, &text, splices.clone()));
        }
        self.0
            .iter()
            .filter(|(from, _)| side.snapshot.entry(from).is_some())
            .try_for_each(|(from, to)| draft.rename(from, to))
    }

    /// The Markdown files that move, or that may link to one that does.
    fn pages(&self, draft: &Draft, side: &Side) -> Result<Vec<Page>> {
        // However a link spells a name, the letters and digits that it opens with stay as they are.
        let opening = |path: &String| -> String {
            Name::of(path).stem.chars().take_while(|c| c.is_ascii_alphanumeric() || *c == '-').collect()
        };
        let needles: Vec<String> = self.0.keys().map(opening).collect();
        let is_concerned = |page: &Page| {
            self.0.contains_key(&page.path)
                || page.destinations.iter().filter_map(Destination::found).any(|path| self.0.contains_key(path))
        };
        let page = |path: &&str| -> Result<Option<Page>> {
            if let Some(record) = side.record_at(path) {
                return Ok(is_concerned(record).then(|| record.page.clone()));
            }
            let Some(Content::Bytes(bytes)) = side.snapshot.read(path)? else { return Ok(None) };
            if !self.0.contains_key(*path)
                && !needles.iter().any(|needle| memchr::memmem::find(&bytes, needle.as_bytes()).is_some())
            {
                return Ok(None);
            }
            let known =
                side.indexes().find(|index| index.page.path == *path).map(|index| Ok(index.page.document.clone()));
            let document =
                known.unwrap_or_else(|| draft.loader.library.document(&side.snapshot, path, Keep::Metadata))?;
            Ok(Some(Page::new(&side.snapshot, path, document)).filter(is_concerned))
        };
        let markdown = side
            .snapshot
            .files("")
            .filter(|(path, entry)| entry.kind == Kind::File && Markup::of(path) == Some(Markup::Markdown));
        let pages: Vec<Option<Page>> =
            markdown.map(|(path, _)| path).collect::<Vec<_>>().par_iter().map(page).collect::<Result<_>>()?;
        Ok(pages.into_iter().flatten().collect())
    }

    fn rewrite(&self, side: &Side, page: &Page, link: &Link, destination: &Destination) -> Vec<Splice> {
        let (source, from) = (&page.document.text, self.target(&page.path));
        let written = links::path_part(&link.destination);
        // As written, not through symlinks; this also reaches into submodules.
        let literal = paths::resolve(paths::parent(&page.path), &links::decode(written)).filter(|path| {
            !written.is_empty() && !links::is_url(written) && side.snapshot.find(path) != Found::Nothing
        });
        // A target that is ignored or gone keeps its place too, unless an interrupted run has rebased the link already.
        let unseen = match destination {
            Destination::Missing(target)
                if links::resolve(&side.snapshot, from, &link.destination).found().is_none() =>
            {
                Some(target.as_str())
            }
            _ => None,
        };
        let Some(old) = destination
            .found()
            .filter(|path| self.0.contains_key(*path))
            .or(literal.as_deref().filter(|_| !written.starts_with('/')))
            .or(destination.found())
            .or(unseen)
        else {
            return Vec::new();
        };
        let new = self.target(old);
        if old == new && (paths::parent(from) == paths::parent(&page.path) || written.starts_with('/')) {
            return Vec::new();
        }
        let mut splices = Vec::new();
        let record = side.record_at(old).or_else(|| paths::ancestors(old).find_map(|folder| side.record_at(folder)));
        let renamed = record
            .map(|record| (record, Name::of(self.target(&record.path))))
            .filter(|(record, name)| name.stem != record.name.stem);
        if let Some((record, name)) = &renamed {
            let swap = |span: &Span| {
                source
                    .get(span.clone())?
                    .rfind(&record.name.stem)
                    .map(|at| Splice::new(span.start + at..span.start + at + record.name.stem.len(), &name.stem))
            };
            let relabelled =
                || number::relabel(&page.document, link, record.name.number()?.number, name.number()?.number, record);
            splices.extend(swap(&link.label_span).or_else(relabelled));
            // Only the name changes, so the link keeps its own way of getting there.
            if let Some(swapped) = swap(&link.destination_span)
                .filter(|_| paths::parent(self.target(record.location())) == record.folder())
            {
                splices.push(swapped);
                return splices;
            }
        }
        let repointed = links::repoint(source, link, from, new);
        // A label that spells out the path follows it.
        let spelled = source
            .get(link.label_span.clone())
            .and_then(|label| label.find(written))
            .filter(|_| splices.is_empty() && written.contains('/'));
        splices.extend(spelled.zip(repointed.as_ref()).map(|(at, path)| {
            Splice::new(link.label_span.start + at..link.label_span.start + at + written.len(), &path.text)
        }));
        splices.extend(repointed);
        splices
    }
}
