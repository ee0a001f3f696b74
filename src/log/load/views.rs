//! Keeps the files that views write from being taken for records.

use super::files::Loaded;
use crate::log::classify::{Candidate, Kind};

/// Drops the documents at `paths` from the log. One that is a record after all stays, and so has its view refused.
pub fn set_aside(log: &mut Loaded, paths: &[&str]) {
    for path in paths {
        let Some(at) = log.candidates.iter().position(|candidate| candidate.page.path == *path) else { continue };
        let is_generated = match log.candidates[at].kind {
            Kind::Record => !is_written_by_hand(&log.candidates[at], &log.candidates),
            Kind::Other(_) => true,
            Kind::Index | Kind::Template => false,
        };
        if is_generated {
            log.candidates.remove(at);
        }
    }
}

fn is_written_by_hand(file: &Candidate, all: &[Candidate]) -> bool {
    let document = &file.page.document;
    if file.name.follows_a_scheme() {
        return true;
    }
    if document.status().is_none() && !document.reads_as_record() {
        return false;
    }
    // A digest has states and sections too, but it repeats the titles of records that are named as records are.
    let numbered = all.iter().filter(|other| other.is_record() && other.name.follows_a_scheme());
    let mut titles = numbered.filter_map(|other| other.page.document.title.as_ref());
    !titles.any(|title| !title.text.is_empty() && document.text.contains(&*title.text))
}
