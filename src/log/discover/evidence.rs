//! Reads a few documents of each folder that may be a log, to see whether they record decisions.

use rayon::prelude::*;

use super::search::Folder;
use crate::base::{Result, paths, words};
use crate::document::name::Name;
use crate::document::vocabulary::Topic;
use crate::document::{Document, Reading};
use crate::log::Library;
use crate::log::load::keep_for;
use crate::snapshot::{Kind, Snapshot};

const MAX_FOLDERS: usize = 200;
const SAMPLE: usize = 5;
/// Where none of this many is a decision, most of the sample cannot be.
const FIRST_LOOK: usize = 3;
/// Folders with these in their path are read first, so that the limit falls on others.
const LIKELY_WORDS: [&str; 4] = ["adr", "decision", "architect", "design"];
/// Headings on the topic of a decision that exercises, specs and minutes have too.
const WEAK_HEADINGS: [&str; 3] = ["solution", "proposedsolution", "decisions"];

struct Sample<'a> {
    /// The folder's position among the candidates.
    folder: usize,
    paths: Vec<&'a str>,
}

/// Marks the folders that hold decisions. Returns how many folders could not be judged.
pub fn weigh(folders: &mut [Folder], snapshot: &Snapshot, library: &Library) -> usize {
    let mut order: Vec<usize> = (0..folders.len()).collect();
    order.sort_by_cached_key(|&at| (!is_likely(folders[at].dir), folders[at].dir.matches('/').count()));
    order.truncate(MAX_FOLDERS);
    let mut unjudged = folders.len() - order.len();
    let mut samples: Vec<Sample> =
        order.into_iter().map(|at| Sample { folder: at, paths: sample_of(&folders[at], snapshot) }).collect();

    for most in [FIRST_LOOK, SAMPLE] {
        snapshot.prefetch(samples.iter().flat_map(|sample| sample.paths.iter().take(most).copied()));
        let counts: Vec<Result<usize>> =
            samples.par_iter().map(|sample| count_decisions(&sample.paths, most, snapshot, library)).collect();
        let mut open = Vec::new();
        for (sample, count) in samples.into_iter().zip(counts) {
            match count {
                Ok(count) if count * 2 > sample.paths.len() => folders[sample.folder].holds_decisions = true,
                Ok(0) => {}
                Ok(_) => open.push(sample),
                // A file that cannot be read, in a folder that nobody called a log, must not stop the run.
                Err(_) => unjudged += 1,
            }
        }
        samples = open;
    }
    unjudged
}

fn is_likely(dir: &str) -> bool {
    let folded = words::fold(dir);
    LIKELY_WORDS.iter().any(|word| folded.contains(word))
}

/// Files from the oldest to the newest, evenly spaced.
fn sample_of<'a>(folder: &Folder<'a>, snapshot: &Snapshot) -> Vec<&'a str> {
    let total = folder.documents.len();
    let size = total.min(SAMPLE);
    let spaced = (0..size).map(|step| folder.documents[step * (total - 1) / (size - 1).max(1)]);
    spaced.filter(|path| snapshot.entry(path).is_some_and(|entry| entry.kind == Kind::File)).collect()
}

fn count_decisions(sample: &[&str], most: usize, snapshot: &Snapshot, library: &Library) -> Result<usize> {
    let mut count = 0;
    for path in sample.iter().take(most) {
        let document = library.document(snapshot, path, keep_for(path))?;
        count += usize::from(is_surely_a_decision(&document, path));
    }
    Ok(count)
}

/// Asks more than [`Document::reads_as_record`], which a task with a status and some background also does.
pub fn is_surely_a_decision(document: &Document, path: &str) -> bool {
    if !document.reads_as_record() {
        return false;
    }
    let title_id = document.title.as_ref().and_then(|title| title.claim.as_deref());
    if title_id.is_some_and(|(id, _)| id.has_record_prefix()) || Name::read(paths::stem(path)).says_record() {
        return true;
    }
    let decides = document
        .sections()
        .any(|(_, heading)| heading.topic == Some(Topic::Decision) && !WEAK_HEADINGS.contains(&heading.key.as_str()));
    let has = |topic| document.section_on(topic).is_some();
    let has_state = document.status().is_some_and(|status| matches!(status.reading, Reading::State(_)));
    let signs = [has_state, has(Topic::Context), has(Topic::Consequences) || has(Topic::Options)];
    decides && signs.into_iter().filter(|sign| *sign).count() >= 2
}
