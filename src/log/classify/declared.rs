//! The documents that the settings give a job: an index, the template, or the file of a view.

use super::{Candidate, Evidence, FileKind, records};
use crate::document::vocabulary::Topic;

/// The paths of those documents, from the root.
pub struct Declared<'a> {
    pub indexes: Vec<String>,
    pub template: Option<String>,
    /// The files that a view of any log writes whole.
    pub views: &'a [&'a str],
}

/// Drops the declared documents, whatever they seemed to be. A view's file that is a record after all stays, and so has
/// its view refused.
pub fn set_aside(candidates: &mut Vec<Candidate>, declared: &Declared) {
    candidates.retain(|file| !declared.indexes.contains(&file.path) && declared.template.as_ref() != Some(&file.path));
    for path in declared.views {
        let Some(at) = candidates.iter().position(|candidate| candidate.path == *path) else { continue };
        let is_generated = match candidates[at].kind {
            FileKind::Record(Evidence::Contents | Evidence::Folder) => !is_written_by_hand(&candidates[at], candidates),
            FileKind::Other(_) => true,
            FileKind::Record(_) | FileKind::Index | FileKind::Template => false,
        };
        if is_generated {
            candidates.remove(at);
        }
    }
}

fn is_written_by_hand(file: &Candidate, all: &[Candidate]) -> bool {
    let document = &file.document;
    if document.status().is_none() && !document.reads_as_record() {
        return false;
    }
    // A digest has states and sections too, but it repeats the titles of records that are named as records are.
    let numbered = records(all).filter(|other| other.name.follows_a_scheme());
    let titles = numbered.filter_map(|other| Some(&*other.document.title.as_ref()?.text));
    let titles: Vec<&str> = titles.filter(|title| !title.is_empty()).collect();
    let repeated = titles.iter().filter(|title| document.text.contains(**title)).count();
    if document.section_on(Topic::Decision).is_none() {
        return repeated == 0;
    }
    // A record mentions a few others. A digest has them for headings, or lists nearly all, and has no context of its own.
    let is_heading = |title: &&str| document.sections().any(|(_, heading)| heading.text.contains(title));
    let lists_the_log = repeated * 2 > titles.len() && document.section_on(Topic::Context).is_none();
    !lists_the_log && titles.iter().copied().filter(is_heading).count() * 2 < titles.len().min(3)
}
