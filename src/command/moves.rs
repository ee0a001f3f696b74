//! Moves records, and rewrites the links to them and from them.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Draft, Event, Obstacle, Outcome};
use crate::base::{self, ForeignEncoding, Result, Splice, Text, paths};
use crate::load::Side;
use crate::log::{Destination, Page, Record, links};
use crate::markup::{Link, LinkKind, Markup};
use crate::reference::{Backlinks, Rewriter};
use crate::snapshot::{Content, Found, Kind, Snapshot};

/// Splices, by the present path of the file that they are for.
pub type Edits = BTreeMap<String, Vec<Splice>>;

/// Whether some text of the file at a path may refer to what moves.
type Refers<'a> = dyn Fn(&str, &Arc<Text>) -> bool + Sync + 'a;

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
        let is_moving = |path: &str| self.moves(path);
        let backlinks = Backlinks::new(side, self.0.keys().map(String::as_str), &is_moving);
        let files = side.snapshot.files("").filter(|(_, entry)| entry.kind == Kind::File);
        let mut documents: Vec<&str> = files.map(|(path, _)| path).filter(|path| Markup::of(path).is_some()).collect();
        for page in backlinks.read(side, &documents, |page| self.concerns(page).then(|| page.clone()))? {
            let mut splices: Vec<Splice> =
                page.links().flat_map(|(link, destination)| self.rewrite(side, &page, link, destination)).collect();
            if page.document.foreign_encoding.is_some() && !self.moves(&page.path) {
                if !splices.is_empty() {
                    draft.events.push(Event::Unfollowed { path: page.path.clone(), obstacle: Obstacle::NotUtf8 });
                }
                continue;
            }
            splices.extend(other_edits.remove(&page.path).unwrap_or_default());
            draft.edit(&page, splices)?;
        }
        documents.retain(|path| side.record_at(path).is_none_or(|record| !record.document.is_editable()));
        // The links of a document that moves may all need another way.
        self.report_unfollowed(draft, side, &documents, &|path, text| {
            paths::parent(self.target(path)) != paths::parent(path) || backlinks.is_named_in(text.as_bytes())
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

    /// Tells of each file among `paths` that may refer to what moves, but cannot be edited as text. `side` is from
    /// before the moves.
    pub fn report_unfollowed(&self, draft: &mut Draft, side: &Side, paths: &[&str], refers: &Refers) -> Result<()> {
        let obstacles: Vec<Option<Obstacle>> =
            paths.par_iter().map(|path| obstacle(&side.snapshot, path, refers)).collect::<Result<_>>()?;
        for (path, obstacle) in paths.iter().zip(obstacles) {
            let path = self.target(path);
            let is_report = |event: &Event| matches!(event, Event::Unfollowed { path: told, .. } if told == path);
            if let Some(obstacle) = obstacle.filter(|_| !draft.events.iter().any(is_report)) {
                draft.events.push(Event::Unfollowed { path: path.to_owned(), obstacle });
            }
        }
        Ok(())
    }

    fn moves(&self, path: &str) -> bool {
        self.0.contains_key(path)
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
        let fragment = links::fragment(paths::extension(whole)).map_or(0, |fragment| fragment.len() + 1);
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
        // The path is followed as it is written, not through symlinks. That also reaches into submodules.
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
            let rebased = links::resolve_as(&side.snapshot, self.target(&page.path), &link.destination, link.kind);
            return rebased.found().is_none().then(|| target.clone());
        }
        destination.found().map(str::to_owned)
    }

    fn rewrite(&self, side: &Side, page: &Page, link: &Link, destination: &Destination) -> Vec<Splice> {
        let Some(old) = self.linked_path(side, page, link, destination) else { return Vec::new() };
        let keeps_its_way =
            paths::parent(self.target(&page.path)) == paths::parent(&page.path) || link.destination.starts_with('/');
        if !self.moves(&old) && keeps_its_way {
            return Vec::new();
        }
        let rewriter = Rewriter { before: side, moved_to: &|path| self.0.get(path).cloned() };
        rewriter.link(&page.document, link, &page.path, &old)
    }
}

/// Why the file cannot be edited, if it may refer to what moves. A binary file that is no document is an image or the like.
fn obstacle(snapshot: &Snapshot, path: &str, refers: &Refers) -> Result<Option<Obstacle>> {
    let decoded = match snapshot.read(path)? {
        Some(Content::Bytes(bytes)) => base::decode(bytes),
        Some(Content::TooLarge) => return Ok(large_file_refers(snapshot, path, refers).then_some(Obstacle::TooLarge)),
        None => return Ok(None),
    };
    let obstacle = if decoded.is_binary() {
        Markup::of(path).map(|_| Obstacle::Binary)
    } else {
        decoded.foreign_encoding.map(|_| Obstacle::NotUtf8)
    };
    Ok(obstacle.filter(|_| refers(path, &decoded.text)))
}

fn large_file_refers(snapshot: &Snapshot, path: &str, refers: &Refers) -> bool {
    let is_document = Markup::of(path).is_some();
    let found = snapshot.search_on_disk(path, |piece| {
        let decoded = base::decode(piece.to_vec());
        if decoded.is_binary() && !is_document {
            return ControlFlow::Break(false);
        }
        // Only the first piece of UTF-16 has the BOM to decode it by, so the rest may hold anything.
        let may_refer = decoded.foreign_encoding == Some(ForeignEncoding::Utf16) || refers(path, &decoded.text);
        if may_refer { ControlFlow::Break(true) } else { ControlFlow::Continue(()) }
    });
    // A document that is not on disk, as in a sparse checkout, may hold anything too.
    found.map_or(is_document, |answer| answer == Some(true))
}
