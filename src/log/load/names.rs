//! What the names of files tell of the logs, for a fraction of the cost of reading them.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};

use super::files::{LogFile, in_log_or_root, list, read_file};
use crate::base::Result;
use crate::config::{Policy, Settings};
use crate::document::id::Id;
use crate::document::name::Name;
use crate::document::{State, entries};
use crate::log::classify::{self, Candidate};
use crate::log::{DocumentCache, FoundBy, Located, LogWithPolicy, Membership};
use crate::snapshot::Snapshot;

/// Every document of a log counts here, so each set holds at least what the records would give.
#[derive(Default)]
pub struct LogNames {
    pub settings: Arc<Settings>,
    pub logs: Vec<LogWithPolicy>,
    pub documents: Vec<NamedDocument>,
    pub prefixes: BTreeSet<String>,
    /// The files that symlinked documents, and the declared templates and indexes, lead to.
    pub linked: HashSet<String>,
    /// How many of the logs, at the end of the list, are only suspected.
    pub suspects: usize,
    /// The slugs of the documents, in lower case.
    slugs: OnceLock<HashSet<String>>,
    /// The one document that may hold each number, or `None` where several may.
    holders: OnceLock<HashMap<u64, Option<usize>>>,
}

pub struct NamedDocument {
    /// The position of its log.
    log: usize,
    path: String,
    name: Name,
}

impl LogNames {
    pub fn new(
        snapshot: &Snapshot,
        settings: Arc<Settings>,
        logs: Vec<LogWithPolicy>,
        suspects: Vec<LogWithPolicy>,
    ) -> Result<LogNames> {
        let mut names = LogNames { settings, suspects: suspects.len(), ..LogNames::default() };
        let all: Vec<&Located> = logs.iter().map(|(located, _)| located).collect();
        for (at, (located, policy)) in logs.iter().chain(&suspects).enumerate() {
            let log = located.membership(policy);
            let (files, _) = list(snapshot, log, &all)?;
            names.prefixes.insert(policy.prefix.clone());
            for declared in policy.template.iter().chain(policy.index_files()) {
                names.linked.extend(snapshot.find_file(&in_log_or_root(snapshot, log.dir, declared)));
            }
            if let Some(text) = snapshot.text(log.dir) {
                names.prefixes.extend(entries::possible_prefixes(&text));
            }
            for LogFile { path, real } in files {
                names.add(NamedDocument { log: at, path: path.to_owned(), name: log.name_of(path) });
                names.linked.extend(real);
            }
        }
        Ok(LogNames { logs: [logs, suspects].concat(), ..names })
    }

    /// The logs without those that are only suspected.
    pub fn sure_logs(&self) -> &[LogWithPolicy] {
        &self.logs[..self.logs.len() - self.suspects]
    }

    pub fn has_slug(&self, slug: &str) -> bool {
        let all = || self.documents.iter().map(|document| document.name.slug().to_lowercase()).collect();
        self.slugs.get_or_init(all).contains(&slug.to_lowercase())
    }

    /// The path of a file that surely is a record or holds some. No more files are read than it takes.
    pub fn first_record(&self, snapshot: &Snapshot, cache: &DocumentCache) -> Option<&str> {
        let has_entries = |(log, policy): &&LogWithPolicy| {
            let parts = || snapshot.entry(&log.dir).and_then(|_| cache.parts(snapshot, &log.dir, policy).ok());
            log.found_by == FoundBy::FileName || parts().is_some_and(|parts| !parts.entries.is_empty())
        };
        let is_record = |document: &&NamedDocument| {
            let text = || snapshot.text(&snapshot.find_file(&document.path)?);
            classify::is_record_by_name(&document.path, &document.name, self.log_of(document))
                && text().is_some_and(|text| !classify::has_include(&text))
        };
        let mut sure = self.documents.iter().take_while(|document| document.log < self.sure_logs().len());
        let in_folder = sure.find(is_record).map(|document| document.path.as_str());
        in_folder.or_else(|| Some(&self.sure_logs().iter().find(has_entries)?.0.dir))
    }

    /// The state of the record with this id, and its log's policy. `None` unless it is surely the only such record.
    pub fn state_of_holder(&self, id: &Id, snapshot: &Snapshot, cache: &DocumentCache) -> Option<Standing<'_>> {
        // The names tell nothing of the entries in a file.
        if self.logs.iter().any(|(log, _)| snapshot.entry(&log.dir).is_some()) {
            return None;
        }
        let document = &self.documents[(*self.holders().get(&id.number)?)?];
        let (candidate, log) = (self.read(document, snapshot, cache)?, self.log_of(document));
        let is_declared = self.linked.contains(&document.path);
        (!is_declared && classify::sure_id(&candidate, log)? == *id).then(|| (candidate.state(log.policy), log.policy))
    }

    /// As [`LogNames::state_of_holder`], for a document of a log by its path.
    pub fn state_at(&self, path: &str, snapshot: &Snapshot, cache: &DocumentCache) -> Option<Standing<'_>> {
        let document = self.documents.iter().find(|document| document.path == path)?;
        let (candidate, policy) = (self.read(document, snapshot, cache)?, self.log_of(document).policy);
        // Beside another log, a folder may hold no record, as one of pages that include them does. Then it is no log.
        (candidate.is_record() || self.logs.len() == 1).then(|| (candidate.state(policy), policy))
    }

    fn holders(&self) -> &HashMap<u64, Option<usize>> {
        self.holders.get_or_init(|| {
            let mut holders: HashMap<u64, Option<usize>> = HashMap::default();
            for (at, document) in self.documents.iter().enumerate() {
                for number in classify::possible_numbers(&document.path, &document.name) {
                    holders.entry(number).or_insert(Some(at)).take_if(|holder| *holder != at);
                }
            }
            holders
        })
    }

    fn read(&self, document: &NamedDocument, snapshot: &Snapshot, cache: &DocumentCache) -> Option<Candidate> {
        let file = LogFile { path: &document.path, real: snapshot.find_file(&document.path) };
        read_file(snapshot, &file, self.log_of(document), cache).ok()
    }

    fn log_of(&self, document: &NamedDocument) -> Membership<'_> {
        let (located, policy) = &self.logs[document.log];
        located.membership(policy)
    }

    fn add(&mut self, document: NamedDocument) {
        if let Some(id) = document.name.number()
            && !id.prefix.is_empty()
            && !self.prefixes.contains(&id.prefix)
        {
            self.prefixes.insert(id.prefix.clone());
        }
        self.documents.push(document);
    }
}

/// A record's state, and the policy of its log.
type Standing<'a> = (Option<State>, &'a Policy);
