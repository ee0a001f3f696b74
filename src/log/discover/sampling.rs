//! Reads a few documents of each folder that may be a log, to see whether they record decisions.

use rayon::prelude::*;

use super::search::CandidateFolder;
use crate::base::{Result, words};
use crate::document::vocabulary::folders::LIKELY_LOG_WORDS;
use crate::log::DocumentCache;
use crate::log::cache::keep_for;
use crate::log::classify::is_surely_a_decision;
use crate::snapshot::{Kind, Snapshot};

/// So many folders of numbered documents are read to see whether they are logs, and so many documents of each.
pub const MAX_FOLDERS: usize = 200;
const SAMPLE: usize = 5;
/// Where none of this many is a decision, most of the sample cannot be.
const FIRST_LOOK: usize = 3;

/// Marks the folders that hold decisions. Returns how many folders could not be judged.
pub fn weigh(folders: &mut [CandidateFolder], snapshot: &Snapshot, cache: &DocumentCache) -> usize {
    let mut unjudged = folders.len().saturating_sub(MAX_FOLDERS);
    let mut likeliest_first: Vec<&mut CandidateFolder> = folders.iter_mut().collect();
    likeliest_first.sort_by_cached_key(|folder| (!is_likely(folder.dir), folder.dir.matches('/').count()));
    let mut samples: Vec<(Vec<&str>, &mut CandidateFolder)> =
        likeliest_first.into_iter().take(MAX_FOLDERS).map(|folder| (sample_of(folder, snapshot), folder)).collect();

    for most in [FIRST_LOOK, SAMPLE] {
        snapshot.prefetch(samples.iter().flat_map(|(paths, _)| paths.iter().take(most).copied()));
        let counts: Vec<Result<usize>> =
            samples.par_iter().map(|(paths, _)| count_decisions(paths, most, snapshot, cache)).collect();
        let mut open = Vec::new();
        for ((paths, folder), count) in samples.into_iter().zip(counts) {
            match count {
                Ok(count) if count * 2 > paths.len() => folder.holds_decisions = true,
                Ok(0) => {}
                Ok(_) => open.push((paths, folder)),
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
    LIKELY_LOG_WORDS.iter().any(|word| folded.contains(word))
}

fn sample_of<'a>(folder: &CandidateFolder<'a>, snapshot: &Snapshot) -> Vec<&'a str> {
    spaced(&folder.documents).copied().filter(|path| snapshot.is_kind(path, Kind::File)).collect()
}

/// A few items from the oldest to the newest, evenly spaced.
pub fn spaced<T>(all: &[T]) -> impl Iterator<Item = &T> {
    let size = all.len().min(SAMPLE);
    (0..size).map(move |step| &all[step * (all.len() - 1) / (size - 1).max(1)])
}

fn count_decisions(sample: &[&str], most: usize, snapshot: &Snapshot, cache: &DocumentCache) -> Result<usize> {
    let mut count = 0;
    for path in sample.iter().take(most) {
        let document = cache.document(snapshot, path, keep_for(path))?;
        count += usize::from(is_surely_a_decision(&document, path));
    }
    Ok(count)
}
