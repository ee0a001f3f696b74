//! Tells when a change cannot concern any log, so that the commit hook need not read the records.
//!
//! Nothing is judged here. Whatever might matter, or fails, is left to the full check.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::base::{Result, paths};
use crate::check::{Comparison, Gate, require};
use crate::config::{Policy, Settings};
use crate::document::name::Name;
use crate::document::{Document, Keep};
use crate::index::{Navigation, view};
use crate::log::{DocumentCache, LogNames, MAX_RECORDS, Site, discover, is_surely_a_decision};
use crate::markup::Markup;
use crate::reference::{self, CitationReader};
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
        let documents: Vec<&str> = change.paths.iter().copied().filter(|path| Markup::of(path).is_some()).collect();
        let are_harmless = || documents.par_iter().all(|path| change.is_harmless_document(path).unwrap_or(false));
        rayon::join(|| self.avoids_the_logs(&change).unwrap_or(false), are_harmless) == (true, true)
    }

    fn avoids_the_logs(&self, change: &ChangedFiles) -> Result<bool> {
        // Telling which folders are logs takes reading them, and most changes avoid all that may be one.
        let guessed = self.loader.guessed_log_names(change.after)?;
        let avoids_them_all = self.avoids(change, &guessed);
        let sure_logs = guessed.sure_logs();
        let is_in_a_log =
            |path: &&str| sure_logs.iter().any(|(log, _)| !log.dir.is_empty() && paths::is_within(path, &log.dir));
        if avoids_them_all || guessed.suspects == 0 || change.paths.iter().any(is_in_a_log) {
            return Ok(avoids_them_all);
        }
        let names = self.loader.log_names(change.after)?;
        if !self.avoids(change, &names) {
            return Ok(false);
        }
        // Any document has a say in which folders are logs.
        let earlier = self.loader.logs_of(Settings::load(change.before)?, change.before)?;
        Ok(earlier.iter().map(|(log, _)| log).eq(names.logs.iter().map(|(log, _)| log)))
    }

    fn avoids(&self, change: &ChangedFiles, names: &LogNames) -> bool {
        let is_sure_to_run = || self.is_sure_to_run(names, change.after);
        !change.paths.iter().any(|path| change.may_concern(names, path))
            && !change.may_add_to_the_logs(names)
            && !change.may_break_the_settings(names)
            && rayon::join(|| !change.adds_a_citation(names), is_sure_to_run) == (true, true)
    }

    fn is_sure_to_run(&self, names: &LogNames, snapshot: &Snapshot) -> bool {
        // The settings may say that what looks like a record is an index or a template.
        let record = names.first_record(snapshot, &self.loader.cache).unwrap_or_default();
        let is_unnamed = |path: &str| {
            names.logs.iter().any(|(log, _)| log.dir == path)
                || names.settings.files.iter().all(|file| !file.text.contains(paths::file_name(path)))
        };
        (record.is_some_and(is_unnamed) || names.settings.stand_without_a_log())
            && names.logs.iter().all(|(_, policy)| view::are_valid(policy))
            && names.documents <= MAX_RECORDS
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

    /// Whether a document outside the logs, such as a guide, is no new record, and every link into it still leads where
    /// it did.
    fn is_harmless_document(&self, path: &str) -> Result<bool> {
        let read = |snapshot| self.cache.document(snapshot, path, Keep::Metadata);
        if self.before.entry(path).is_none() {
            let new = read(self.after)?;
            let may_be_misplaced = Name::of(path).follows_a_scheme() && is_surely_a_decision(&new, path);
            return Ok(!may_be_misplaced && aliases(&new).is_empty());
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

    fn adds_a_citation(&self, names: &LogNames) -> bool {
        let prefixes = names.prefixes.iter().map(String::as_str).collect();
        let dirs = names.logs.iter().map(|(log, _)| log.dir.as_str()).collect();
        let reader = CitationReader::new(self.after, &names.settings, prefixes, dirs);
        // File by file, since a citation may move out of a file that the full check does not scan.
        let gains_one = |path: &str| -> Result<bool> {
            let now = reader.scan_all(self.after, &[path])?.added;
            if now.is_empty() {
                return Ok(false);
            }
            let earlier = reader.scan_all(self.before, &[path])?.added;
            let is_as_before = now
                .iter()
                .map(|new| (&new.project, &new.referent))
                .eq(earlier.iter().map(|old| (&old.project, &old.referent)));
            Ok(!is_as_before && !reference::subtract(now, &earlier).0.is_empty())
        };
        self.after.prefetch(self.paths.iter().copied());
        self.paths.par_iter().any(|path| gains_one(path).unwrap_or(true))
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
    has_our_id || (!name.slug().is_empty() && names.slugs.contains(&name.slug().to_lowercase()))
}

#[cfg(test)]
mod tests;
