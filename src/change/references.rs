//! What a change does to references: which it adds, which it gives another meaning, and which it leaves behind.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::ChangeSet;
use crate::base::{Result, Span, Splice, paths, span};
use crate::config::Glob;
use crate::document::vocabulary::Topic;
use crate::index::Navigation;
use crate::log::{Destination, LogId, Page, Record, links};
use crate::markup::Link;
use crate::reference::{self, Reference, Referent, Rewriter, Scan, Scanner, Setting, fixed_part, is_glob};
use crate::snapshot::Found;

/// A number, or a path, that a change takes from one record and gives to another.
pub struct Reassignment<'a> {
    /// The record that had it, as it was.
    pub from: &'a Record,
    pub to: &'a Record,
}

/// A path that a record names, which was there before the change and is not after it.
pub struct StalePath<'a> {
    pub record: &'a Record,
    pub reference: Reference,
    /// The path or glob that it meant.
    pub path: String,
    /// The topmost path that was removed with it, or else the glob that no longer matches.
    pub removed: String,
    /// The edit that follows it, if it has moved.
    pub splice: Option<Splice>,
}

/// A destination, which several links may share, that a change has left behind.
pub struct StaleLink {
    pub span: Span,
    /// Where the file that it led to is now.
    pub target: String,
    /// Whether a log's move is the cause.
    pub is_log_move: bool,
    pub splices: Vec<Splice>,
}

impl ChangeSet {
    /// `from` are the records that a reference could mean before the change, and `to` those that it can mean now.
    pub fn reassignment<'a>(&self, from: &[&'a Record], to: &[&'a Record]) -> Option<Reassignment<'a>> {
        // While two records shared the number, it meant neither for certain.
        let (&[from], &[to]) = (from, to) else { return None };
        let is_another = self.earlier(to).is_none_or(|old| old.at != from.at);
        (is_another && from.id == to.id).then_some(Reassignment { from, to })
    }

    /// The two records, if `citation` means another one after the change than it would have before.
    pub fn reassignment_of(&self, citation: &Reference) -> Option<Reassignment<'_>> {
        self.reassignment(&self.before.cited(citation), &self.after.cited(citation))
    }

    /// Scans the files that the change touches. All tracked text is scanned where `everything` is asked for, or where
    /// a record is retired or has gone from its path or its number, or an import has another revision.
    pub fn scan(&self, everything: bool) -> Result<Scan> {
        let scanner = Scanner::new(&self.after, Some(&self.before));
        let gone = self.gone();
        let changed: Vec<&str> = self.files.changed.iter().map(String::as_str).collect();
        let moved: Vec<&str> = self.moved_imports().map(|(_, new)| new.name()).collect();
        let mut scan = if everything || !gone.is_empty() || !moved.is_empty() {
            scanner.scan_everything()?
        } else {
            scanner.scan(&self.after, &changed)?
        };
        let (touched, mut standing): (Vec<Reference>, Vec<Reference>) =
            std::mem::take(&mut scan.added).into_iter().partition(|citation| self.files.has(&citation.place.path));
        let earlier = if touched.is_empty() { Vec::new() } else { scanner.scan(&self.before, &changed)?.added };
        let (mut added, mut kept) = reference::subtract(touched, &earlier);
        // A line that is written as its number changes hands means the new holder, whatever else its file used to cite.
        let old_lines: HashSet<(&str, &str)> = earlier.iter().map(Reference::line).collect();
        added.extend(kept.extract_if(.., |citation| {
            gone.contains(&citation.referent)
                && !old_lines.contains(&citation.line())
                && self.reassignment_of(citation).is_some()
        }));
        // A relative path that led nowhere before its file moved was not broken by the move.
        let is_path = |it: &Reference| matches!(it.referent, Referent::Path(_));
        let dead = earlier.iter().filter(|it| is_path(it) && self.before.cited_anywhere(it).is_empty());
        let dead_lines: HashSet<&str> = dead.map(|it| it.place.surroundings()).collect();
        kept.extend(added.extract_if(.., |it| is_path(it) && dead_lines.contains(it.place.surroundings())));
        standing.extend(kept);
        standing.retain(|citation| match &citation.project {
            _ if everything => true,
            Some(import) => moved.contains(&import.as_str()),
            None => gone.contains(&citation.referent),
        });
        Ok(Scan { added, standing, ..scan })
    }

    /// The ids and paths that no longer name the record that they did, or name one that the change retires.
    fn gone(&self) -> HashSet<Referent> {
        let mut gone = HashSet::default();
        for old in &self.before.records {
            let live = self.later(old).filter(|new| old.is_retired() || !new.is_retired());
            if live.is_none_or(|new| new.id != old.id) {
                gone.extend(old.id.clone().map(Referent::Id));
            }
            if live.is_none_or(|new| new.path != old.path) {
                gone.insert(Referent::Path(old.path.clone()));
                gone.extend(old.names().map(Referent::Name));
            }
        }
        gone
    }

    /// Whether `navigation` listed nearly all of a log before the change. A batch of new records must not turn a site's
    /// full list into a selection.
    pub fn listed_nearly_all(&self, navigation: &Navigation, log: LogId) -> bool {
        let old = self.before.navigation().iter().find(|old| old.path == navigation.path);
        old.zip(self.earlier_log(log)).is_some_and(|(old, log)| old.lists_nearly_all(&self.before, log))
    }

    /// The entries of sites' navigation that named a record before the change, and name none now. A site names its
    /// pages from a root of its own, so only the before side can tell that an entry was a record.
    pub fn stale_navigation(&self) -> Vec<Reference> {
        let mut stale = Vec::new();
        for navigation in self.after.navigation() {
            for (place, old) in navigation.named_in(&self.before) {
                if navigation.record_named(&self.after, place.quoted()).is_none() {
                    let entry = Reference::new(place, Referent::Path(old.path.clone()));
                    stale.push(Reference { setting: Setting::Navigation, ..entry });
                }
            }
        }
        stale
    }

    /// Those of `links`, which are in `page`, that no longer lead where they did, by where their destinations start.
    pub fn stale_links<'a>(
        &self,
        page: &Page,
        links: impl Iterator<Item = (&'a Link, &'a Destination)>,
    ) -> BTreeMap<usize, StaleLink> {
        let (document, written_at) = (&page.document, self.origin(&page.path));
        let moved_to = |path: &str| if path == written_at { Some(page.path.clone()) } else { self.destination(path) };
        let rewriter = Rewriter { before: &self.before, moved_to: &moved_to };
        let mut stale: BTreeMap<usize, StaleLink> = BTreeMap::new();
        for (link, now) in links {
            let was = links::resolve_as(&self.before.snapshot, &written_at, &link.destination, link.kind);
            let Destination::Found(old) = was else { continue };
            let target = rewriter.path_now(&old);
            if now.found() == Some(&target)
                || self.after.snapshot.find(&target) == Found::Nothing
                || document.syntax().only_looks_like_a_link(&document.text, &document.body, link)
            {
                continue;
            }
            let mut splices = rewriter.link(document, link, &written_at, &old);
            let span = link.destination_span.clone();
            if let Some(shared) = stale.get_mut(&span.start) {
                splices.retain(|splice| !span::overlap(&splice.span, &span));
                shared.splices.extend(splices);
            } else if !splices.is_empty() {
                let is_log_move = [&written_at, &old].iter().any(|path| self.moved_logs.forward(path).is_some());
                stale.insert(span.start, StaleLink { span, target, is_log_move, splices });
            }
        }
        stale
    }

    /// The paths that live records name and that the change takes away, in order.
    pub fn stale_paths(&self) -> Vec<StalePath<'_>> {
        if self.files.removed.is_empty() {
            return Vec::new();
        }
        let rewriter = Rewriter { before: &self.before, moved_to: &|path| self.destination(path) };
        let is_gone = |path: &&str| self.after.snapshot.find(path) == Found::Nothing;
        let mut stale = Vec::new();
        let lost = self.after.named_paths(|record| !record.is_retired(), |it| self.lost_path(it).is_some());
        for (record, named) in lost {
            // The context tells how things stood before the decision.
            let document = &record.document;
            let context = document.section_on(Topic::Context).map_or(0..0, |at| document.section_span(at));
            let is_claim = |it: &Reference| it.setting != Setting::LinkLabel && !context.contains(&it.place.span.start);
            for reference in named.into_iter().filter(is_claim) {
                let Some(path) = self.lost_path(&reference) else { continue };
                let removed = paths::upwards(fixed_part(&path)).take_while(is_gone).last().unwrap_or(&path).to_owned();
                stale.push(StalePath { record, splice: rewriter.path(&reference, &path), reference, path, removed });
            }
        }
        stale
    }

    /// What a named path meant before the change, if it means nothing after it.
    fn lost_path(&self, reference: &Reference) -> Option<String> {
        // A bare `config.toml` may be any such file, and not the one that some folder happens to have.
        let meant =
            if reference.written().contains('/') { self.before.paths_meant(reference) } else { reference.paths() };
        let lost = meant.into_iter().find(|path| self.removes_a_match(path))?;
        (!self.after.leads_somewhere(reference)).then_some(lost)
    }

    /// Whether a file at, below or matching `path` is removed. A log's files do not count, since other rules follow them.
    fn removes_a_match(&self, path: &str) -> bool {
        let removed = self.files.removed_at(fixed_part(path));
        let mut lost = removed.iter().filter(|file| !self.before.is_log_matter(file)).peekable();
        lost.peek().is_some()
            && (!is_glob(path) || Glob::new(path).is_ok_and(|glob| lost.any(|file| glob.covers(file))))
    }
}
