//! The logs of other repositories. Each is read only once something asks for one of its records.

use std::sync::{Arc, OnceLock};

use super::{Loader, Side};
use crate::base::{Error, Result};
use crate::config::{self, SYNC_HELP, Settings};
use crate::log::Record;
use crate::snapshot::Snapshot;

pub struct Import {
    pub settings: config::Import,
    /// Any side of the importing repository, which knows where the copies are.
    importer: Snapshot,
    side: OnceLock<Result<Arc<Side>>>,
}

impl Import {
    pub(super) fn new(settings: &config::Import, importer: &Snapshot) -> Import {
        Import { settings: settings.clone(), importer: importer.clone(), side: OnceLock::new() }
    }

    pub fn name(&self) -> &str {
        &self.settings.name
    }

    /// Its logs, or why they cannot be read.
    pub fn side(&self) -> std::result::Result<&Arc<Side>, &Error> {
        // Threads that wait for this may be the ones that it needs, so it is not read under the lock.
        if self.side.get().is_none() {
            let _ = self.side.set(self.read());
        }
        self.side.get_or_init(|| self.read()).as_ref()
    }

    /// Why it could not be read, if anything has asked for it.
    pub fn failure(&self) -> Option<&Error> {
        self.side.get()?.as_ref().err()
    }

    fn read(&self) -> Result<Arc<Side>> {
        let unsynced = || Error::new("it has not been fetched").help(SYNC_HELP);
        let snapshot = self.importer.imported(&self.settings.key(), "")?.ok_or_else(unsynced)?;
        let loader = Loader::default();
        let located = loader.locate(Settings::load_imported(&snapshot)?, snapshot)?;
        let mut catalog = loader.catalog(&located, &located.settings, &|_| None)?;
        let name: Arc<str> = self.name().into();
        for record in &mut catalog.records {
            (record.label, record.import) = (format!("{name} {}", record.label), Some(Arc::clone(&name)));
        }
        Ok(Arc::new(Side::new(catalog, Vec::new())))
    }
}

impl Side {
    pub fn import(&self, name: &str) -> Option<&Import> {
        self.imports.iter().map(Arc::as_ref).find(|import| import.name() == name)
    }

    /// The import that `text` opens with, as `platform ADR-6` and `platform:docs/adr/6.md` do, and the rest of the text.
    pub fn split_import<'t>(&self, text: &'t str) -> Option<(&Import, &'t str)> {
        let (name, rest) = text.split_once([' ', ':'])?;
        let import =
            self.imports.iter().find(|import| import.settings.spellings().any(|own| own.eq_ignore_ascii_case(name)))?;
        Some((import, rest.trim_start_matches([' ', ':'])))
    }

    /// This side, and then each import that can be read.
    pub fn with_imports(&self) -> impl Iterator<Item = &Side> {
        std::iter::once(self).chain(self.imports.iter().filter_map(|import| import.side().ok()).map(Arc::as_ref))
    }

    /// Its own records, and then the imported ones.
    pub fn all_records(&self) -> impl Iterator<Item = &Record> {
        self.with_imports().flat_map(|side| &side.records)
    }

    /// The side that holds `record`, which is the one to ask about it.
    pub fn home_of(&self, record: &Record) -> &Side {
        let import = record.import.as_deref().and_then(|name| self.import(name)?.side().ok());
        import.map_or(self, Arc::as_ref)
    }

    /// A sentence for each import that was needed and could not be read.
    pub fn unread_imports(&self) -> Vec<String> {
        let describe = |import: &Arc<Import>| {
            let Error { message, help, .. } = import.failure()?;
            let help = help.as_ref().map_or(String::new(), |help| format!(" ({help})"));
            Some(format!("the records of {} were not read, because {message}{help}", import.settings))
        };
        self.imports.iter().filter_map(describe).collect()
    }
}
