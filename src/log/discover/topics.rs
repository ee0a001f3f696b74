//! Makes logs of the folders that hold decisions. Neighbours that share one sequence are the topics of one log.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::search::{CandidateFolder, MIN_RECORDS};
use crate::base::paths;
use crate::document::vocabulary::folders;
use crate::log::{FoundBy, Located};

/// Two documents in two folders may be chance.
const MIN_SPREAD_RECORDS: usize = 3;

#[derive(Default)]
struct FoundLog<'a> {
    dir: &'a str,
    folders: Vec<&'a str>,
    /// Empty where the records are named by date.
    numbers: BTreeSet<u64>,
    documents: usize,
}

impl<'a> FoundLog<'a> {
    fn new(dir: &'a str, first: &CandidateFolder<'a>) -> FoundLog<'a> {
        let mut group = FoundLog { dir, ..FoundLog::default() };
        group.add(first);
        group
    }

    fn add(&mut self, folder: &CandidateFolder<'a>) {
        self.folders.push(folder.dir);
        self.numbers.extend(&folder.numbers);
        self.documents += folder.documents.len();
    }

    /// A few repeated numbers are clashes within one sequence. More are another sequence.
    fn shares_sequence_with(&self, folder: &CandidateFolder) -> bool {
        let repeats = folder.numbers.iter().filter(|number| self.numbers.contains(number)).count();
        self.numbers.is_empty() == folder.numbers.is_empty() && repeats * 2 <= folder.numbers.len()
    }

    /// Whether the folder has just the numbers that are missing or next, as one that records were moved to does.
    fn lacks_numbers_of(&self, folder: &CandidateFolder) -> bool {
        let (Some(&lowest), Some(highest)) = (self.numbers.first(), self.numbers.last()) else { return false };
        let reach = highest.saturating_add(folder.numbers.len() as u64);
        folder.numbers.len() == folder.documents.len()
            && folder.numbers.iter().all(|number| (lowest..=reach).contains(number) && !self.numbers.contains(number))
    }

    fn takes(&self, folder: &CandidateFolder) -> bool {
        // An `archive` at the root may hold anything.
        let is_filed_by_state = !self.dir.is_empty()
            && self.folders.contains(&paths::parent(folder.dir))
            && folders::is_lifecycle_folder(paths::file_name(folder.dir));
        is_filed_by_state
            || self.lacks_numbers_of(folder)
            || (folder.holds_decisions && self.shares_sequence_with(folder))
    }
}

#[derive(Default)]
struct FoundLogs<'a> {
    all: Vec<FoundLog<'a>>,
    /// The group that each folder is the root or a topic of.
    by_folder: HashMap<&'a str, usize>,
}

impl<'a> FoundLogs<'a> {
    fn start(&mut self, dir: &'a str, first: &CandidateFolder<'a>) {
        self.by_folder.insert(dir, self.all.len());
        self.by_folder.insert(first.dir, self.all.len());
        self.all.push(FoundLog::new(dir, first));
    }

    /// Adds the folder to the log around it, else makes it a log if it can be one alone.
    fn place(&mut self, folder: &CandidateFolder<'a>) {
        if let Some(&at) = self.by_folder.get(paths::parent(folder.dir))
            && self.all[at].takes(folder)
        {
            self.all[at].add(folder);
            self.by_folder.insert(folder.dir, at);
        } else if folder.holds_decisions && folder.documents.len() >= MIN_RECORDS {
            self.start(folder.dir, folder);
        }
    }
}

pub fn logs_among(candidates: &[CandidateFolder]) -> Vec<Located> {
    let mut groups = FoundLogs::default();
    // In this order, a folder is placed before those within it.
    let mut by_parent: BTreeMap<&str, Vec<&CandidateFolder>> = BTreeMap::new();
    for folder in candidates {
        if folder.dir.is_empty() {
            groups.place(folder);
        } else {
            by_parent.entry(paths::parent(folder.dir)).or_default().push(folder);
        }
    }
    for (parent, mut siblings) in by_parent {
        siblings.sort_by_key(|folder| (!folder.holds_decisions, Reverse(folder.documents.len())));
        let mut unplaced = &siblings[..];
        if !groups.by_folder.contains_key(parent) && are_topics(&siblings) {
            groups.start(parent, siblings[0]);
            unplaced = &siblings[1..];
        }
        for folder in unplaced {
            groups.place(folder);
        }
    }
    let located = |log: FoundLog| Located { dir: log.dir.to_owned(), found_by: FoundBy::contents(log.folders) };
    groups.all.into_iter().map(located).collect()
}

/// What [`logs_among`] could make a log of, whatever the documents say: any folder, and the parent of any two.
pub fn possible_logs(candidates: &[CandidateFolder]) -> Vec<Located> {
    let mut children: BTreeMap<&str, usize> = BTreeMap::new();
    for folder in candidates {
        *children.entry(paths::parent(folder.dir)).or_default() += 1;
    }
    let located = |dir: &str, own: Option<&str>| Located { dir: dir.to_owned(), found_by: FoundBy::contents(own) };
    let parents = children.into_iter().filter(|(_, count)| *count > 1).map(|(dir, _)| located(dir, None));
    candidates.iter().map(|folder| located(folder.dir, Some(folder.dir))).chain(parents).collect()
}

/// Whether the largest folder of decisions, which comes first, shares its sequence with another.
fn are_topics(siblings: &[&CandidateFolder]) -> bool {
    let mut of_decisions = siblings.iter().filter(|folder| folder.holds_decisions);
    let Some(largest) = of_decisions.next() else { return false };
    let mut group = FoundLog::new("", largest);
    for folder in of_decisions {
        if group.shares_sequence_with(folder) {
            group.add(folder);
        }
    }
    group.folders.len() > 1 && group.documents >= MIN_SPREAD_RECORDS
}
