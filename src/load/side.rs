//! Everything that the rules may know of one snapshot: its logs, their indexes, and what cites them.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use rayon::prelude::*;

use super::Import;
use crate::base::{Error, Result, Span, paths};
use crate::index::view::{self, Assertions, View};
use crate::index::{Index, Navigation};
use crate::log::{Catalog, LeftOut, Log, LogId, TiVec};

pub struct Side {
    pub catalog: Arc<Catalog>,
    pub imports: Vec<Arc<Import>>,
    indexes: TiVec<LogId, Vec<Index>>,
    views: Vec<View>,
    /// The error of the first view that may not write its file.
    view_error: Option<Error>,
    pub assertions: Assertions,
    navigation: OnceLock<Vec<Navigation>>,
    files_by_name: OnceLock<HashMap<String, Vec<String>>>,
}

/// A side is a catalog and more, so whatever reads a catalog reads a side.
impl Deref for Side {
    type Target = Catalog;

    fn deref(&self) -> &Catalog {
        &self.catalog
    }
}

impl Side {
    pub fn new(catalog: Catalog, imports: Vec<Arc<Import>>) -> Side {
        let indexes: Vec<Vec<Index>> =
            catalog.logs.raw.par_iter().map(|log| Index::read_all(&catalog, log.at)).collect();
        let catalog = Arc::new(catalog);
        let (views, view_error) = view::read_all(&catalog, &indexes);
        Side {
            assertions: Assertions::read(&catalog),
            views,
            view_error,
            catalog,
            imports,
            indexes: indexes.into(),
            navigation: OnceLock::new(),
            files_by_name: OnceLock::new(),
        }
    }

    /// The navigation files of the sites that may publish its logs.
    pub fn navigation(&self) -> &[Navigation] {
        self.navigation.get_or_init(|| Navigation::find_all(self))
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

    pub fn views(&self) -> &[View] {
        &self.views
    }

    /// Fails if a view may not write its file, or if a template or an assertion does not work.
    pub fn require_working_views(&self) -> Result<()> {
        if let Some(refusal) = self.view_error.as_ref().or(self.assertions.refusal.as_ref()) {
            return Err(refusal.clone());
        }
        self.views().iter().try_for_each(|view| view.update(&self.catalog).map(drop))
    }

    /// The parts of a file that regions and views write.
    pub fn generated_in(&self, path: &str) -> Vec<Span> {
        let indexes = self.indexes().filter(|index| index.page.path == path);
        let regions =
            indexes.flat_map(|index| index.generated.iter().map(|span| index.page.document.text.in_file(span)));
        let views = self.views().iter().filter(|view| view.path() == path).filter_map(|view| view.extent.as_ref().ok());
        regions.chain(views.map(|extent| extent.content.clone())).collect()
    }

    /// The documents of a log that are neither records nor indexes, each with the reason.
    pub fn others<'a>(&'a self, log: &'a Log) -> impl Iterator<Item = &'a (String, LeftOut)> {
        log.others.iter().filter(|(path, _)| self.indexes_of(log.at).iter().all(|index| index.page.path != *path))
    }

    pub fn indexes(&self) -> impl Iterator<Item = &Index> {
        self.indexes.iter().flatten()
    }

    pub fn indexes_of(&self, log: LogId) -> &[Index] {
        &self.indexes[log]
    }
}
