//! What the names of files tell of the logs, for a fraction of the cost of reading them.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashSet;

use super::files::sketch_log;
use crate::base::Result;
use crate::config::{Policy, Settings};
use crate::document::name::Name;
use crate::log::discover::Membership;
use crate::log::{Library, Located};
use crate::snapshot::Snapshot;

/// Every document of a log counts here, so each set holds at least what the records would give.
#[derive(Default)]
pub struct Sketch {
    pub settings: Arc<Settings>,
    pub logs: Vec<(Located, Arc<Policy>)>,
    pub documents: usize,
    pub prefixes: BTreeSet<String>,
    /// In lower case.
    pub slugs: HashSet<String>,
    /// The files that symlinked documents lead to.
    pub linked: HashSet<String>,
    /// The path of one record, if there is any that is named like one.
    pub sample: Option<String>,
}

impl Sketch {
    pub fn new(
        snapshot: &Snapshot,
        settings: Arc<Settings>,
        logs: Vec<(Located, Arc<Policy>)>,
        library: &Library,
    ) -> Result<Sketch> {
        let mut sketch = Sketch { settings, ..Sketch::default() };
        let all: Vec<&Located> = logs.iter().map(|(located, _)| located).collect();
        for (located, policy) in &logs {
            let log = Membership { dir: &located.dir, how: &located.how, policy };
            sketch_log(snapshot, log, &all, library, &mut sketch)?;
        }
        Ok(Sketch { logs, ..sketch })
    }

    pub(super) fn add(&mut self, name: &Name, real: Option<&str>) {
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
