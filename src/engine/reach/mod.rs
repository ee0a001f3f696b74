//! Tells when a change cannot concern any log, so that the commit hook need not read the records.
//!
//! Nothing is judged here. Whatever might matter, or fails, is left to the full check.

use super::gate::settings_text;
use super::{Comparison, Gate, require};
use crate::base::{Result, paths};
use crate::document::name::Name;
use crate::log::{MAX_RECORDS, Site, Sketch, discover};
use crate::rules::house_rule;
use crate::side::Navigation;
use crate::side::citation::{self, Reader};
use crate::snapshot::{Kind, Snapshot};

impl Gate {
    /// Whether the full check is sure to run, and to find nothing new.
    pub fn is_out_of_reach(&self, comparison: &Comparison) -> bool {
        let [before] = comparison.before.as_slice() else { return false };
        let change = Change { before, after: &comparison.after, paths: comparison.after.changed_paths(before) };
        let asks_for_more = self.options.citations || !self.options.allow.0.is_empty();
        if asks_for_more || !change.paths.iter().all(|path| change.is_plain_code(path)) {
            return false;
        }
        let Ok(sketch) = self.loader.sketch(change.after) else { return false };
        self.is_sure_to_run(&sketch, change.after)
            && !change.paths.iter().any(|path| change.may_concern(&sketch, path))
            && !change.may_break_the_settings(&sketch)
            && !change.adds_a_citation(&sketch).unwrap_or(true)
    }

    fn is_sure_to_run(&self, sketch: &Sketch, snapshot: &Snapshot) -> bool {
        // The settings may say that what looks like a record is an index or a template.
        let has_record = sketch.sample.as_ref().is_some_and(|path| !is_named_in_settings(sketch, path));
        // A view may fail on any record.
        let has_views = sketch.logs.iter().any(|(_, policy)| !policy.views.is_empty());
        has_record
            && !has_views
            && sketch.documents <= MAX_RECORDS
            && self.loader.unsearched() == 0
            && snapshot.unlisted().is_empty()
            && require::folders(&self.options.logs, &sketch.settings, &[snapshot]).is_ok()
    }
}

struct Change<'a> {
    before: &'a Snapshot,
    after: &'a Snapshot,
    paths: Vec<&'a str>,
}

impl Change<'_> {
    /// Whether it adds or edits an ordinary file that is no document. Any record may name a file that goes.
    fn is_plain_code(&self, path: &str) -> bool {
        let is_file = self.after.entry(path).is_some_and(|entry| entry.kind == Kind::File && !entry.is_unmerged());
        is_file
            && self.before.entry(path).is_none_or(|entry| entry.kind == Kind::File)
            && !discover::is_telling(path)
            && !Site::may_be_settings(path)
            && !Navigation::may_be(path)
    }

    fn may_concern(&self, sketch: &Sketch, path: &str) -> bool {
        if sketch.linked.contains(path)
            || is_named_in_settings(sketch, path)
            || sketch.settings.needs_record.iter().any(|glob| glob.covers(path))
        {
            return true;
        }
        if self.before.entry(path).is_some() {
            return false;
        }
        // A new file may be what an allowed broken link leads to, and leave the allowance idle.
        if !sketch.settings.allow.is_empty() {
            return true;
        }
        let new_folders: Vec<&str> = paths::ancestors(path).take_while(|dir| !self.before.has_folder(dir)).collect();
        // A folder in a log can mean something by being there, as `_superseded` does.
        let is_in_a_log = |dir: &&str| sketch.logs.iter().any(|(log, _)| paths::is_within(dir, &log.dir));
        let mut names =
            new_folders.iter().map(|dir| paths::file_name(dir)).chain([paths::file_name(path), paths::stem(path)]);
        new_folders.iter().any(is_in_a_log) || names.any(|name| is_named_like_a_record(sketch, name))
    }

    /// The settings may be a symlink to any file, and their checks may be about any.
    fn may_break_the_settings(&self, sketch: &Sketch) -> bool {
        let mut checks = sketch.logs.iter().flat_map(|(_, policy)| &policy.checks);
        settings_text(self.before) != settings_text(self.after)
            || checks.any(|check| [self.before, self.after].iter().any(|side| house_rule::faults_a_file(check, side)))
    }

    fn adds_a_citation(&self, sketch: &Sketch) -> Result<bool> {
        let prefixes = sketch.prefixes.iter().map(String::as_str).collect();
        let dirs = sketch.logs.iter().map(|(log, _)| log.dir.as_str()).collect();
        let reader = Reader::new(self.after, &sketch.settings, prefixes, dirs);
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

fn is_named_in_settings(sketch: &Sketch, path: &str) -> bool {
    sketch.settings.text.contains(paths::file_name(path))
}

/// A broken link to such a name is taken to mean the record, until a file is there.
fn is_named_like_a_record(sketch: &Sketch, name: &str) -> bool {
    let name = Name::read(name);
    let has_our_id = name.number().is_some_and(|id| id.prefix.is_empty() || sketch.prefixes.contains(&id.prefix));
    has_our_id || (!name.slug().is_empty() && sketch.slugs.contains(&name.slug().to_lowercase()))
}

#[cfg(test)]
mod tests;
