//! What the names of files tell of the logs, for a fraction of the cost of reading them.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashSet;

use super::files::{LogFile, in_log_or_root, list, read_file, require_listed};
use crate::base::{self, Result};
use crate::config::{Policy, Settings};
use crate::document::entries;
use crate::document::name::Name;
use crate::log::{DocumentCache, FoundBy, Located};
use crate::snapshot::Snapshot;

/// Every document of a log counts here, so each set holds at least what the records would give.
#[derive(Default)]
pub struct LogNames {
    pub settings: Arc<Settings>,
    pub logs: Vec<(Located, Arc<Policy>)>,
    pub documents: usize,
    pub prefixes: BTreeSet<String>,
    /// In lower case.
    pub slugs: HashSet<String>,
    /// The files that symlinked documents, and the declared templates and indexes, lead to.
    pub linked: HashSet<String>,
    /// How many of the logs, at the end of the list, are only suspected.
    pub suspects: usize,
}

impl LogNames {
    pub fn new(
        snapshot: &Snapshot,
        settings: Arc<Settings>,
        logs: Vec<(Located, Arc<Policy>)>,
        suspects: Vec<(Located, Arc<Policy>)>,
    ) -> Result<LogNames> {
        let mut names = LogNames { settings, suspects: suspects.len(), ..LogNames::default() };
        let all: Vec<&Located> = logs.iter().map(|(located, _)| located).collect();
        for (located, policy) in logs.iter().chain(&suspects) {
            let log = located.membership(policy);
            require_listed(snapshot, log)?;
            names.prefixes.insert(policy.prefix.clone());
            for declared in policy.template.iter().chain(policy.index_files()) {
                names.linked.extend(snapshot.find_file(&in_log_or_root(snapshot, log.dir, declared)));
            }
            if let Some(bytes) = snapshot.bytes(log.dir) {
                names.prefixes.extend(entries::possible_prefixes(&base::decode(bytes).text));
            }
            for LogFile { path, real } in list(snapshot, log, &all)?.files {
                names.add(&log.name_of(path));
                names.linked.extend(real);
            }
        }
        Ok(LogNames { logs: [logs, suspects].concat(), ..names })
    }

    /// The logs without those that are only suspected.
    pub fn sure_logs(&self) -> &[(Located, Arc<Policy>)] {
        &self.logs[..self.logs.len() - self.suspects]
    }

    /// The path of one record, if there is any that is named like one. No more files are read than it takes.
    pub fn first_record<'a>(&'a self, snapshot: &'a Snapshot, cache: &DocumentCache) -> Result<Option<&'a str>> {
        let logs = self.sure_logs();
        let all: Vec<&Located> = logs.iter().map(|(located, _)| located).collect();
        for (located, policy) in logs {
            let log = located.membership(policy);
            if located.found_by == FoundBy::FileName
                || snapshot.entry(log.dir).is_some() && !cache.parts(snapshot, log.dir, policy)?.entries.is_empty()
            {
                return Ok(Some(log.dir));
            }
            for file in list(snapshot, log, &all)?.files {
                if log.is_record_name(&log.name_of(file.path)) && read_file(snapshot, &file, log, cache)?.is_record() {
                    return Ok(Some(file.path));
                }
            }
        }
        Ok(None)
    }

    fn add(&mut self, name: &Name) {
        self.documents += 1;
        if let Some(id) = name.number()
            && !id.prefix.is_empty()
            && !self.prefixes.contains(&id.prefix)
        {
            self.prefixes.insert(id.prefix.clone());
        }
        self.slugs.insert(name.slug().to_lowercase());
    }
}
