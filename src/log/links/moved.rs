//! The links that no longer lead where they did because a log has moved, and how to write them now.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::{Destination, Repointing, resolve_as};
use crate::base::{Span, Splice, paths, span};
use crate::log::discover::Moves;
use crate::log::pairing::Pairing;
use crate::log::{Catalog, Page};
use crate::markup::Link;
use crate::snapshot::Found;

/// The marks around a label that is also the name of its link's definition, as in `[name][]`, are at most so many.
const MAX_SHORTCUT_MARKS: usize = 4;

/// A change that moves logs.
pub struct Relocation<'a> {
    pub before: &'a Catalog,
    pub after: &'a Catalog,
    pub moves: Moves,
    pairing: &'a Pairing,
}

/// One destination, which several links may share.
pub struct StaleLink {
    pub span: Span,
    /// Where the file that it led to is now.
    pub target: String,
    /// For the destination, and for each label that shows the old path.
    pub splices: Vec<Splice>,
}

impl<'a> Relocation<'a> {
    /// `None` where no log has moved.
    pub fn new(before: &'a Catalog, after: &'a Catalog, pairing: &'a Pairing) -> Option<Relocation<'a>> {
        let moves = after.moves();
        (!moves.is_empty()).then_some(Relocation { before, after, moves, pairing })
    }

    /// Where the file that is now at `path` was.
    pub fn earlier_path(&self, path: &str) -> String {
        match self.after.record_at(path).and_then(|record| self.pairing.earlier[record.at]) {
            Some(old) => self.before.records[old].path.clone(),
            None => self.moves.backward(path).unwrap_or_else(|| path.to_owned()),
        }
    }

    /// Where the file or folder that was at `path` is, unless it is gone.
    pub fn later_path(&self, path: &str) -> Option<String> {
        let record = self.before.record_at(path).filter(|old| old.path == path);
        if let Some(new) = record.and_then(|old| self.pairing.later[old.at]) {
            return Some(self.after.records[new].path.clone());
        }
        let mut places = self.moves.forward(path).into_iter().chain([path.to_owned()]);
        places.find(|place| self.after.snapshot.find(place) != Found::Nothing)
    }

    /// Where the file that was at `path` is, if it went along with its log.
    pub fn followed(&self, path: &str) -> Option<String> {
        self.moves.stale_in(&self.after.snapshot, path)?;
        self.later_path(path).filter(|now| now != path)
    }

    /// The stale links of `page`, by where their destinations start. `earlier` is the page before the change.
    pub fn stale_links(&self, page: &Page, earlier: Option<&Page>) -> BTreeMap<usize, StaleLink> {
        let old_path = self.earlier_path(&page.path);
        let has_moved = self.moves.backward(&page.path).is_some();
        let source = &page.document.text;
        let mut stale: BTreeMap<usize, StaleLink> = BTreeMap::new();
        for ((link, now), is_untouched) in page.links().zip(untouched(page, earlier)) {
            // Someone who writes a link that works means what it leads to.
            if now.missing().is_none() && !is_untouched {
                continue;
            }
            let was = resolve_as(&self.before.snapshot, &old_path, &link.destination, link.kind);
            let Destination::Found(old) = was else { continue };
            let is_concerned = has_moved || self.moves.forward(&old).is_some();
            if !is_concerned || page.document.syntax().only_looks_like_a_link(source, &page.document.body, link) {
                continue;
            }
            let Some(target) = self.later_path(&old) else { continue };
            if now.found() == Some(&target) {
                continue;
            }
            let repointing = Repointing { text: source, link, from: &page.path, target: &target };
            let Some(repointed) = repointing.splice(&self.before.snapshot, &old_path) else { continue };
            let label = self.relabel(source, link, &repointed, &old);
            let span = link.destination_span.clone();
            let entry = stale.entry(span.start).or_insert(StaleLink { span, target, splices: vec![repointed] });
            entry.splices.extend(label);
        }
        stale
    }

    /// Changes each word of a label that shows the way to `old`, the link's target before the change.
    fn relabel(&self, source: &str, link: &Link, repointed: &Splice, old: &str) -> Vec<Splice> {
        let (label_span, destination) = (&link.label_span, &link.destination_span);
        let is_destination = span::overlap(label_span, destination);
        let names_definition =
            link.span.len() <= label_span.len() + MAX_SHORTCUT_MARKS && !link.span.contains(&destination.start);
        let Some(label) = source.get(label_span.clone()) else { return Vec::new() };
        if is_destination || names_definition {
            return Vec::new();
        }
        let mut splices = Vec::new();
        let mut start = label_span.start;
        for piece in label.split_inclusive(|c| !is_in_path(c)) {
            let word = piece.trim_end_matches(|c| !is_in_path(c));
            let span = start..start + word.len();
            start += piece.len();
            // Without a slash it may be a plain word. An image in a label is a link of its own.
            if !word.contains('/') || !link.label.contains(word) {
                continue;
            }
            if word == &source[repointed.span.clone()] {
                splices.push(Splice::new(span, &repointed.text));
            } else if let Some(new) = self.respell(word, old) {
                splices.push(Splice::new(span, new));
            }
        }
        splices
    }

    /// What to write for `word`, if it spells the end of the path `old`, or of a folder above it that has moved.
    pub fn respell(&self, word: &str, old: &str) -> Option<String> {
        let tail = word.trim_start_matches("./").trim_matches('/');
        let mut above = paths::upwards(old);
        let (shown, root) = above.find_map(|path| Some((path, without_tail(path, tail)?)))?;
        let now = self.followed(shown)?;
        if without_tail(&now, tail).is_some() {
            return None;
        }
        let new = paths::below(&now, root).unwrap_or(&now);
        Some(word.replacen(tail, new, 1))
    }
}

/// The folder from which `tail` leads to `path`.
fn without_tail<'a>(path: &'a str, tail: &str) -> Option<&'a str> {
    match path.strip_suffix(tail)? {
        "" => Some(""),
        head => head.strip_suffix('/'),
    }
}

/// Whether a path that stands in prose may hold this character.
pub fn is_in_path(c: char) -> bool {
    paths::is_in_path(c) || c == '%'
}

/// For each link of `page`, whether the change left it as it was.
fn untouched(page: &Page, earlier: Option<&Page>) -> Vec<bool> {
    let links = &page.document.body.links;
    let old_links = earlier.map_or(&[][..], |earlier| &earlier.document.body.links);
    if links.len() == old_links.len() {
        return links.iter().zip(old_links).map(|(new, old)| new.destination == old.destination).collect();
    }
    let old: HashSet<(&str, &str)> = old_links.iter().map(|link| (&*link.label, &*link.destination)).collect();
    links.iter().map(|link| old.contains(&(&*link.label, &*link.destination))).collect()
}
