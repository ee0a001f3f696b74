//! Everything that the rules may know of one snapshot: its logs, their indexes, and what cites them.

pub mod citation;
mod load;

use std::ops::Deref;

pub use load::{Loader, Scope};
use rayon::prelude::*;

use crate::index::Index;
use crate::log::{Catalog, LogId, TiVec};

pub struct Side {
    pub catalog: Catalog,
    indexes: TiVec<LogId, Vec<Index>>,
}

/// A side is a catalog and more, so whatever reads a catalog reads a side.
impl Deref for Side {
    type Target = Catalog;

    fn deref(&self) -> &Catalog {
        &self.catalog
    }
}

impl Side {
    pub fn new(catalog: Catalog) -> Side {
        let indexes: Vec<Vec<Index>> =
            catalog.logs.raw.par_iter().map(|log| Index::read_all(&catalog, log.at)).collect();
        Side { catalog, indexes: indexes.into() }
    }

    pub fn indexes(&self) -> impl Iterator<Item = &Index> {
        self.indexes.iter().flatten()
    }

    pub fn indexes_of(&self, log: LogId) -> &[Index] {
        &self.indexes[log]
    }
}
