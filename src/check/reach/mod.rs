//! Tells when a change cannot concern any log, so that the commit hook need not read the records.
//!
//! Nothing is judged here. Whatever might matter, or fails, is left to the full check.

use std::collections::{BTreeSet, HashSet};

use rayon::prelude::*;

use crate::base::{Result, RuleId, paths};
use crate::check::{Comparison, Gate, require};
use crate::config::{Policy, Settings, level_under};
use crate::document::name::Name;
use crate::document::{Document, Keep, State};
use crate::index::{Navigation, view};
use crate::log::{DocumentCache, LogNames, MAX_RECORDS, Site, discover, is_surely_a_decision};
use crate::markup::Markup;
use crate::reference::{self, CitationReader, Reference, Referent};
use crate::rules::house_rule;
use crate::snapshot::{Kind, Snapshot};

impl Gate {
    /// Whether the full check is sure to find nothing new. That check is sure to run, too, unless a view fails on the
    /// records.
    pub fn is_out_of_reach(&self, comparison: &Comparison) -> bool {
        let [before] = comparison.before.as_slice() else { return false };
        let after = &comparison.after;
        let change = ChangedFiles { before, after, paths: after.changed_paths(before), cache: &self.loader.cache };
        let asks_for_more = self.options.citations || !self.options.allow.0.is_empty();
        if asks_for_more || !change.paths.iter().all(|path| change.is_plain_edit(path)) {
            return false;
        }
        self.avoids_the_logs(&change).unwrap_or(false)
    }

    fn avoids_the_logs(&self, change: &ChangedFiles) -> Result<bool> {
        // Telling which folders are logs takes reading them, and most changes avoid all that may be one.
        let guessed = self.loader.guessed_log_names(change.after)?;
        let is_in_a_log = |path: &&str| {
            guessed.sure_logs().iter().any(|(log, _)| !log.dir.is_empty() && paths::is_within(path, &log.dir))
        };
        if change.avoids(&guessed) && self.is_sure_to_run(&guessed, change.after) {
            let Some(citations) = change.added_citations(&guessed) else { return Ok(false) };
            // A folder that was only guessed at may turn out to be no log, or the shadow of another.
            let must_locate = !citations.is_empty() && (guessed.suspects > 0 || guessed.logs.len() > 1);
            let names = if must_locate { self.loader.log_names(change.after)? } else { guessed };
            return Ok(change.are_citable(&names, &citations));
        }
        if guessed.suspects == 0 || change.paths.iter().any(is_in_a_log) {
            return Ok(false);
        }
        let names = self.loader.log_names(change.after)?;
        if !change.avoids(&names) || !self.is_sure_to_run(&names, change.after) {
            return Ok(false);
        }
        // Any document has a say in which folders are logs.
        let earlier = self.loader.logs_of(Settings::load(change.before)?, change.before)?;
        let has_same_logs = earlier.iter().map(|(log, _)| log).eq(names.logs.iter().map(|(log, _)| log));
        Ok(has_same_logs && change.added_citations(&names).is_some_and(|added| change.are_citable(&names, &added)))
    }

    fn is_sure_to_run(&self, names: &LogNames, snapshot: &Snapshot) -> bool {
        // The settings may say that what looks like a record is an index or a template.
        let record = names.first_record(snapshot, &self.loader.cache);
        let is_unnamed = |path: &str| {
            names.logs.iter().any(|(log, _)| log.dir == path)
                || names.settings.files.iter().all(|file| !file.text.contains(paths::file_name(path)))
        };
        (record.is_some_and(is_unnamed) || names.settings.stand_without_a_log())
            && names.logs.iter().all(|(_, policy)| view::are_valid(policy))
            && names.documents.len() <= MAX_RECORDS
            && self.loader.unsearched() == 0
            && snapshot.unlisted().is_empty()
            && require::folders(&self.options.logs, &names.settings, &[snapshot]).is_ok()
    }
}

struct ChangedFiles<'a> {
    before: &'a Snapshot,
    after: &'a Snapshot,
    paths: Vec<&'a str>,
    cache: &'a DocumentCache,
}

impl ChangedFiles<'_> {
    /// Whether the change adds or edits an ordinary file that holds no settings. Any record may name a file that goes.
    fn is_plain_edit(&self, path: &str) -> bool {
        let is_file = self.after.entry(path).is_some_and(|entry| entry.kind == Kind::File && !entry.is_unmerged());
        is_file
            && self.before.entry(path).is_none_or(|entry| entry.kind == Kind::File)
            && (Markup::of(path).is_some() || !discover::affects_discovery(path))
            && !Site::may_be_settings(path)
            && !Navigation::may_be(path)
    }

    /// Whether nothing that the logs or the settings depend on is among the paths.
    fn avoids(&self, names: &LogNames) -> bool {
        !self.paths.iter().any(|path| self.may_concern(names, path))
            && !self.may_add_to_the_logs(names)
            && !self.may_break_the_settings(names)
    }

    /// Whether a document outside the logs, such as a guide, is no new record, and every link into it still leads where
    /// it did.
    fn is_harmless_document(&self, path: &str) -> Result<bool> {
        let read = |snapshot| self.cache.document(snapshot, path, Keep::Metadata);
        if self.before.entry(path).is_none() {
            let new = read(self.after)?;
            let may_be_misplaced = Name::of(path).follows_a_scheme() && is_surely_a_decision(&new, path);
            return Ok(new.is_read_in_full() && !may_be_misplaced && aliases(&new).is_empty());
        }
        let (old, new) = rayon::join(|| read(self.before), || read(self.after));
        let (old, new) = (old?, new?);
        let keeps_site_anchors =
            |site: Site| old.anchors_in_site(site.builder).is_subset(&new.anchors_in_site(site.builder));
        Ok(old.is_read_in_full()
            && new.is_read_in_full()
            && aliases(&old) == aliases(&new)
            && new.has_anchors_of(&old)
            && Site::holding(self.after, path).is_none_or(keeps_site_anchors))
    }

    fn may_concern(&self, names: &LogNames, path: &str) -> bool {
        if names.linked.contains(path)
            || names.logs.iter().any(|(_, policy)| is_named_by(policy, path))
            || names.settings.needs_record.iter().any(|glob| glob.covers(path))
        {
            return true;
        }
        if Markup::of(path).is_some() {
            // A new anchor may leave an allowance with nothing to allow.
            return !names.settings.allow.is_empty()
                || names.logs.iter().any(|(log, policy)| log.membership(policy).holds(path));
        }
        // The file may be a record that lacks its extension.
        names.logs.iter().any(|(log, _)| paths::parent(path) == log.dir)
            && Name::read(paths::file_name(path)).follows_a_scheme()
    }

    /// Whether a new file or folder may matter to a log just by being there.
    fn may_add_to_the_logs(&self, names: &LogNames) -> bool {
        let files: Vec<&str> = self.paths.iter().copied().filter(|path| self.before.entry(path).is_none()).collect();
        if files.is_empty() {
            return false;
        }
        // A new file may be what a template asks for, or what an allowed broken link leads to.
        if !names.settings.allow.is_empty() || names.logs.iter().any(|(_, policy)| view::test_paths(policy)) {
            return true;
        }
        let mut folders: BTreeSet<&str> = files.iter().flat_map(|path| paths::ancestors(path)).collect();
        folders.retain(|dir| !self.before.has_folder(dir));
        let may_be_linked = |path: &&str| {
            is_named_like_a_record(names, paths::file_name(path)) || is_named_like_a_record(names, paths::stem(path))
        };
        // A folder in a log can mean something by being there, as `_superseded` does.
        let is_in_a_log =
            |dir: &&str| names.logs.iter().any(|(log, _)| log.spans(dir) || log.spans(paths::parent(dir)));
        folders.iter().any(is_in_a_log) || folders.iter().chain(&files).any(may_be_linked)
    }

    /// The settings may be a symlink to any file, and their checks may be about any.
    fn may_break_the_settings(&self, names: &LogNames) -> bool {
        let sides = [self.before, self.after];
        let mut checks = names.logs.iter().flat_map(|(_, policy)| &policy.checks).chain(names.settings.file_checks());
        let mut own_files = names.settings.files.iter().filter(|file| file.import.is_none());
        own_files.any(|file| !self.before.has_same_text(&file.path, self.after, &file.path))
            || checks.any(|check| house_rule::may_differ(check, sides, &self.paths))
    }

    /// The citations that the files gain. `None` if one cannot be read, or is a document that is not harmless.
    fn added_citations(&self, names: &LogNames) -> Option<Vec<Reference>> {
        let prefixes = names.prefixes.iter().map(String::as_str).collect();
        let dirs = names.logs.iter().map(|(log, _)| log.dir.as_str()).collect();
        let reader = CitationReader::new(self.after, &names.settings, prefixes, dirs);
        let scan = |snapshot: &Snapshot, path: &str| match Markup::of(path) {
            Some(_) => Some(reader.in_text(path, &self.cache.document(snapshot, path, Keep::Metadata).ok()?.text)),
            None => Some(reader.scan_all(snapshot, &[path]).ok()?.added),
        };
        // File by file, since a citation may move out of a file that the full check does not scan.
        let added_to = |path: &&str| {
            if Markup::of(path).is_some() && !self.is_harmless_document(path).ok()? {
                return None;
            }
            let now = scan(self.after, path)?;
            let earlier = if now.is_empty() { Vec::new() } else { scan(self.before, path)? };
            let is_as_before = now
                .iter()
                .map(|new| (&new.project, &new.referent))
                .eq(earlier.iter().map(|old| (&old.project, &old.referent)));
            Some(if is_as_before { Vec::new() } else { reference::subtract(now, &earlier).0 })
        };
        self.after.prefetch(self.paths.iter().copied());
        Some(self.paths.par_iter().map(added_to).collect::<Option<Vec<_>>>()?.concat())
    }

    /// Whether each of `citations` is of one of our own records, and that record is in order.
    fn are_citable(&self, names: &LogNames, citations: &[Reference]) -> bool {
        let referents: HashSet<&Referent> = citations.iter().map(|citation| &citation.referent).collect();
        citations.iter().all(|citation| citation.project.is_none())
            && referents.par_iter().all(|referent| self.is_citable(names, referent).unwrap_or(false))
    }

    /// Whether `referent` is surely one record, in a state that no rule minds a citation of. Only that record is read.
    fn is_citable(&self, names: &LogNames, referent: &Referent) -> Option<bool> {
        let (state, policy) = match referent {
            Referent::Id(id) => names.state_of_holder(id, self.after, self.cache)?,
            Referent::Path(path) => names.state_at(path, self.after, self.cache)?,
            Referent::Name(_) | Referent::Files => return None,
        };
        let minds_proposals = level_under(&policy.rules, RuleId::ProposedCitation, None).is_some();
        Some(state.is_none_or(|state| !(state.is_retired() || state == State::Proposed && minds_proposals)))
    }
}

/// The other paths and labels by which a site finds the document.
fn aliases(document: &Document) -> Vec<String> {
    document.syntax().aliases(&document.text)
}

/// Whether `path` may be the log's template, an index or a view, or stand where a view's folder belongs.
fn is_named_by(policy: &Policy, path: &str) -> bool {
    policy
        .template
        .iter()
        .chain(policy.index_files())
        .any(|glob| !glob.is_literal() || glob.text.ends_with(paths::file_name(path)))
        || policy.views.iter().any(|view| paths::is_within(&view.file.to_lowercase(), &path.to_lowercase()))
}

/// A broken link to such a name is taken to mean the record, until a file is there.
fn is_named_like_a_record(names: &LogNames, name: &str) -> bool {
    let name = Name::read(name);
    let has_our_id = name.number().is_some_and(|id| id.prefix.is_empty() || names.prefixes.contains(&id.prefix));
    has_our_id || (!name.slug().is_empty() && names.has_slug(name.slug()))
}

#[cfg(test)]
mod tests;
