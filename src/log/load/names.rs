//! What the names of files tell of the logs, for a fraction of the cost of reading them.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashSet;

use super::files::{File, in_log_or_root, list, read_file, require_listed};
use crate::base::Result;
use crate::config::{Policy, Settings};
use crate::document::name::Name;
use crate::log::{DocumentCache, Located, Membership};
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
    /// The path of one record, if there is any that is named like one.
    pub sample: Option<String>,
    /// Whether some of the logs may be none.
    pub is_guess: bool,
}

impl LogNames {
    pub fn new(
        snapshot: &Snapshot,
        settings: Arc<Settings>,
        logs: Vec<(Located, Arc<Policy>)>,
        cache: &DocumentCache,
    ) -> Result<LogNames> {
        let mut sketch = LogNames { settings, ..LogNames::default() };
        let all: Vec<&Located> = logs.iter().map(|(located, _)| located).collect();
        for (located, policy) in &logs {
            let log = located.membership(policy);
            // Only as many files are read as it takes to find one record.
            for file in sketch.add_files(snapshot, log, &all)? {
                if sketch.sample.is_none()
                    && log.is_record_name(&log.name_of(file.path))
                    && read_file(snapshot, &file, log, cache)?.is_record()
                {
                    sketch.sample = Some(file.path.to_owned());
                }
            }
        }
        Ok(LogNames { logs, ..sketch })
    }

    /// Counts a folder that may be a log as one, though not as proof that there is a record.
    pub fn add_suspect(&mut self, snapshot: &Snapshot, located: Located, policy: Arc<Policy>) -> Result<()> {
        self.add_files(snapshot, located.membership(&policy), &[])?;
        self.logs.push((located, policy));
        self.is_guess = true;
        Ok(())
    }

    fn add_files<'a>(
        &mut self,
        snapshot: &'a Snapshot,
        log: Membership<'a>,
        all: &[&Located],
    ) -> Result<Vec<File<'a>>> {
        require_listed(snapshot, log)?;
        self.prefixes.insert(log.policy.prefix.clone());
        let declared = log.policy.template.iter().chain(log.policy.index_files());
        self.linked.extend(declared.filter_map(|file| snapshot.find_file(&in_log_or_root(snapshot, log.dir, file))));
        let files = list(snapshot, log, all)?.files;
        for file in &files {
            self.add(&log.name_of(file.path), file.real.as_deref());
        }
        Ok(files)
    }

    fn add(&mut self, name: &Name, real: Option<&str>) {
        self.documents += 1;
        if let Some(id) = name.number()
            && !id.prefix.is_empty()
            && !self.prefixes.contains(&id.prefix)
        {
            self.prefixes.insert(id.prefix.clone());
        }
        self.slugs.insert(name.slug().to_lowercase());
        self.linked.extend(real.map(str::to_owned));
    }
}
