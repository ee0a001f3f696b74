//! Every mention of a record or a path in text: finding it, resolving it and rewriting it.

pub mod citation;
pub mod mention;

use rayon::prelude::*;

use crate::base::paths;
use crate::load::Side;
use crate::log::Record;
use crate::snapshot::Found;

pub use mention::{Mention, Reading};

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
