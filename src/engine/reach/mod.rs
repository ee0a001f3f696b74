//! Tells when a change cannot concern any log, so that the commit hook need not read the records.
//!
//! Nothing is judged here. Whatever might matter, or fails, is left to the full check.

mod documents;

use super::{Comparison, Gate, require};
use crate::base::{Result, paths};
use crate::config::Policy;
use crate::document::name::Name;
use crate::log::{DocumentCache, LogNames, MAX_RECORDS, Site, discover};
use crate::markup::Markup;
use crate::side::citation::{self, CitationReader};
use crate::side::{Navigation, view};
use crate::snapshot::{Kind, Snapshot};
use crate::{check, config};

impl Gate {
    /// Whether the full check is sure to find nothing new. It is sure to run, too, unless a view fails on the records.
    pub fn is_out_of_reach(&self, comparison: &Comparison) -> bool {
        let [before] = comparison.before.as_slice() else { return false };
        let after = &comparison.after;
        let change = Edits { before, after, paths: after.changed_paths(before), cache: &self.loader.cache };
        let asks_for_more = self.options.citations || !self.options.allow.0.is_empty();
        if asks_for_more || !change.paths.iter().all(|path| change.is_plain_edit(path)) {
            return false;
        }
        let Ok(names) = self.loader.log_names(after) else { return false };
        let documents: Vec<&str> = change.paths.iter().copied().filter(|path| Markup::of(path).is_some()).collect();
        self.is_sure_to_run(&names, after)
            && !change.paths.iter().any(|path| change.may_concern(&names, path))
            && documents.iter().all(|path| change.is_harmless_document(&names, path).unwrap_or(false))
            && !change.may_break_the_settings(&names)
            && !change.adds_a_citation(&names).unwrap_or(true)
            && (documents.is_empty() || self.had_the_same_logs(before, &names))
    }

    /// Any document has a say in which folders are logs.
    fn had_the_same_logs(&self, before: &Snapshot, names: &LogNames) -> bool {
        let now = names.logs.iter().map(|(log, _)| log);
        self.loader.logs_of(before).is_ok_and(|then| then.iter().map(|(log, _)| log).eq(now))
    }

    fn is_sure_to_run(&self, names: &LogNames, snapshot: &Snapshot) -> bool {
        // The settings may say that what looks like a record is an index or a template.
        let has_record =
            names.sample.as_ref().is_some_and(|path| !names.settings.text.contains(paths::file_name(path)));
        has_record
            && names.logs.iter().all(|(_, policy)| view::are_valid(policy))
            && names.documents <= MAX_RECORDS
            && self.loader.unsearched() == 0
            && snapshot.unlisted().is_empty()
            && require::folders(&self.options.logs, &names.settings, &[snapshot]).is_ok()
    }
}

struct Edits<'a> {
    before: &'a Snapshot,
    after: &'a Snapshot,
    paths: Vec<&'a str>,
    cache: &'a DocumentCache,
}

impl Edits<'_> {
    /// Whether it adds or edits an ordinary file that holds no settings. Any record may name a file that goes.
    fn is_plain_edit(&self, path: &str) -> bool {
        let is_file = self.after.entry(path).is_some_and(|entry| entry.kind == Kind::File && !entry.is_unmerged());
        is_file
            && self.before.entry(path).is_none_or(|entry| entry.kind == Kind::File)
            && (Markup::of(path).is_some() || !discover::affects_discovery(path))
            && !Site::may_be_settings(path)
            && !Navigation::may_be(path)
    }

    fn may_concern(&self, names: &LogNames, path: &str) -> bool {
        if names.linked.contains(path)
            || names.logs.iter().any(|(_, policy)| is_named_by(policy, path))
            || names.settings.needs_record.iter().any(|glob| glob.covers(path))
        {
            return true;
        }
        // It may be a record that lacks its extension.
        let is_in_log = names.logs.iter().any(|(log, _)| paths::parent(path) == log.dir);
        if is_in_log && Name::read(paths::file_name(path)).follows_a_scheme() {
            return true;
        }
        if self.before.entry(path).is_some() {
            return false;
        }
        // A new file may be what a template asks for, or what an allowed broken link leads to.
        if !names.settings.allow.is_empty() || names.logs.iter().any(|(_, policy)| view::test_paths(policy)) {
            return true;
        }
        // `/blog/post` is taken for a page of some site, until the repository has a `blog`.
        let top = path.split('/').next().unwrap_or(path);
        if !self.before.has_folder(top) {
            return true;
        }
        let new_folders: Vec<&str> = paths::ancestors(path).take_while(|dir| !self.before.has_folder(dir)).collect();
        // A folder in a log can mean something by being there, as `_superseded` does.
        let is_in_a_log = |dir: &&str| names.logs.iter().any(|(log, _)| paths::is_within(dir, &log.dir));
        let mut new_names =
            new_folders.iter().map(|dir| paths::file_name(dir)).chain([paths::file_name(path), paths::stem(path)]);
        new_folders.iter().any(is_in_a_log) || new_names.any(|name| is_named_like_a_record(names, name))
    }

    /// The settings may be a symlink to any file, and their checks may be about any.
    fn may_break_the_settings(&self, names: &LogNames) -> bool {
        let sides = [self.before, self.after];
        !self.before.has_same_text(config::FILE, self.after, config::FILE)
            || names.logs.iter().any(|(_, policy)| check::checks_may_differ(policy, sides, &self.paths))
    }

    fn adds_a_citation(&self, names: &LogNames) -> Result<bool> {
        let prefixes = names.prefixes.iter().map(String::as_str).collect();
        let dirs = names.logs.iter().map(|(log, _)| log.dir.as_str()).collect();
        let reader = CitationReader::new(self.after, &names.settings, prefixes, dirs);
        let now = reader.scan_all(self.after, &self.paths)?.added;
        // File by file, since a citation may move out of a file that the full check does not scan.
        for in_file in now.chunk_by(|a, b| a.place.path == b.place.path) {
            let earlier = reader.scan_all(self.before, &[&in_file[0].place.path])?.added;
            let (added, _) = citation::subtract(in_file.to_vec(), &earlier);
            if !added.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Whether it may be the log's template, an index or a view, or stand where a view's folder belongs.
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
