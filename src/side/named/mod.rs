//! The ties between records and the files around them: the paths that records name, and the files that cite records.

mod brief;
pub mod mention;
mod ties;

use foldhash::HashMap;
use rayon::prelude::*;

use super::Side;
use crate::base::paths;
use crate::log::Record;
use crate::snapshot::Found;

pub use brief::{Brief, Briefed};
pub use mention::{Mention, Reading};
pub use ties::{Tie, TieKind};

impl Side {
    /// The `wanted` paths that live records name, in order.
    pub fn mentions(&self, wanted: impl Fn(&Mention) -> bool + Sync) -> Vec<Mention<'_>> {
        self.mentions_in(|record| !record.is_retired(), wanted)
    }

    /// Only a record that seems to have a `wanted` path is parsed.
    pub fn mentions_in(
        &self,
        is_read: impl Fn(&Record) -> bool + Sync,
        wanted: impl Fn(&Mention) -> bool + Sync,
    ) -> Vec<Mention<'_>> {
        let records = self.records.raw.par_iter().filter(|record| is_read(record));
        records
            .flat_map_iter(|record| {
                let mut candidates = mention::candidates(record);
                candidates.retain(&wanted);
                mention::confirm(candidates)
            })
            .collect()
    }

    pub fn files_named(&self, name: &str) -> &[String] {
        let by_name = self.files_by_name.get_or_init(|| {
            let mut by_name: HashMap<String, Vec<String>> = HashMap::default();
            for (path, _) in self.snapshot.files("") {
                by_name.entry(paths::file_name(path).to_owned()).or_default().push(path.to_owned());
            }
            by_name
        });
        by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The files whose paths end as a mention does, as that of `src/store/disk.py` ends in `store/disk.py`.
    pub fn files_ending<'a>(&'a self, mention: &Mention<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
        let written = mention.written();
        self.files_named(paths::file_name(written))
            .iter()
            .map(String::as_str)
            .filter(move |path| paths::ends_with(path, written))
    }

    /// What a mention means from inside a package, where it means nothing else and only one file ends so.
    pub fn reading_in_package<'a>(&'a self, mention: &Mention<'a>) -> Option<Reading<'a>> {
        let mut files = self.files_ending(mention);
        let path = files.next().filter(|_| files.next().is_none())?;
        let is_unclaimed = mention.readings().iter().all(|reading| self.snapshot.find(&reading.path) == Found::Nothing);
        let from = path[..path.len() - mention.written().len()].trim_end_matches('/');
        is_unclaimed.then(|| Reading { from, path: path.to_owned() })
    }
}
