//! Reads located logs into a [`Catalog`].

mod files;
mod sketch;
mod views;

use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use self::files::{Loaded, read_log};
use super::classify::{Candidate, Kind};
use super::{Catalog, Destination, Library, Located, Log, MAX_RECORDS, Page, Record, TiVec, graph, lookup, style};
use crate::base::{Error, Result, paths, words};
use crate::config::{IndexSetting, Policy, Settings};
use crate::document::id::Id;
use crate::document::name::{self, Name};
use crate::document::{Document, Keep};
use crate::markup::Markup;
use crate::snapshot::{Found, Snapshot};

pub use self::sketch::Sketch;

impl Catalog {
    /// `logs` are in order of their folders.
    pub fn load(
        snapshot: Snapshot,
        settings: Arc<Settings>,
        logs: Vec<(Located, Arc<Policy>)>,
        library: &Library,
    ) -> Result<Catalog> {
        let all: Vec<&Located> = logs.iter().map(|(located, _)| located).collect();
        let loaded: Vec<Result<Loaded>> =
            logs.par_iter().map(|(located, policy)| read_log(&snapshot, located, policy, &all, library)).collect();
        let mut catalog = Catalog {
            snapshot,
            settings,
            logs: TiVec::new(),
            records: TiVec::new(),
            graph: graph::Graph::default(),
            linked: HashMap::default(),
            skipped: Vec::new(),
            lookup: lookup::Lookup::default(),
        };
        let all_views = logs.iter().flat_map(|(_, policy)| &policy.views);
        let generated: Vec<&str> = all_views.filter(|view| view.between.is_none()).map(|view| &*view.file).collect();
        for log in loaded {
            let mut log = log?;
            views::set_aside(&mut log, &generated);
            if log.located.how.is_named() || log.candidates.iter().any(Candidate::is_record) {
                catalog.add(log, library)?;
            }
        }
        if catalog.records.len() > MAX_RECORDS {
            return Err(too_many());
        }
        catalog.lookup = lookup::Lookup::new(&catalog.records);
        catalog.linked = catalog.linked_documents(library)?;
        catalog.graph = graph::Graph::new(&catalog);
        Ok(catalog)
    }

    /// Adds a log and its records.
    fn add(&mut self, loaded: Loaded, library: &Library) -> Result<()> {
        let Loaded { located, policy, candidates, mut others } = loaded;
        let first = self.records.next_key();
        let (mut indexes, mut templates) = (Vec::new(), Vec::new());
        let listed = self.listed_indexes(&located.dir, &policy);
        let declared_template = policy.template.as_ref().map(|file| self.in_log_or_root(&located.dir, &file.text));
        self.records.reserve(candidates.len());
        for Candidate { page, name, is_folder, id, sequence, kind } in candidates {
            // What the settings name is added below, whatever it seemed to be.
            if listed.contains(&page.path) || declared_template.as_ref() == Some(&page.path) {
                continue;
            }
            match kind {
                Kind::Record => {
                    let label = label(&name, id.as_ref(), &policy);
                    let state = page.document.status().map_or(policy.default_state, |status| policy.state_of(status));
                    self.records.push(Record {
                        page,
                        at: self.records.next_key(),
                        log: self.logs.next_key(),
                        name,
                        is_folder,
                        id,
                        label,
                        sequence,
                        state,
                    });
                }
                Kind::Index if matches!(policy.index, None | Some(IndexSetting::Generated)) => indexes.push(page),
                Kind::Index => {}
                Kind::Template => templates.push(page),
                Kind::Other(reason) => others.push((page.path, reason)),
            }
        }
        for path in listed {
            indexes.extend(self.page(&path, Keep::All, library)?);
        }
        if let Some(path) = declared_template {
            templates = self.page(&path, Keep::Metadata, library)?.into_iter().collect();
        }
        others.sort_by(|(a, _), (b, _)| a.cmp(b));
        self.logs.push(Log {
            at: self.logs.next_key(),
            dir: located.dir,
            found: located.how,
            policy,
            records: first..self.records.next_key(),
            index_pages: indexes,
            templates,
            learned: style::Learned::default(),
            others,
        });
        Ok(())
    }

    fn listed_indexes(&self, dir: &str, policy: &Policy) -> Vec<String> {
        let Some(IndexSetting::Files(files)) = &policy.index else { return Vec::new() };
        files.iter().map(|file| self.in_log_or_root(dir, &file.text)).collect()
    }

    /// A file that the settings name: in the log if it is there, else from the root.
    pub fn in_log_or_root(&self, dir: &str, file: &str) -> String {
        let in_log = paths::join(dir, file);
        if self.snapshot.entry(&in_log).is_some() { in_log } else { file.to_owned() }
    }

    fn page(&self, path: &str, keep: Keep, library: &Library) -> Result<Option<Page>> {
        let Found::File(path) = self.snapshot.find(path) else { return Ok(None) };
        let document = library.document(&self.snapshot, &path, keep)?;
        Ok(Some(Page::new(&self.snapshot, &path, document)))
    }

    /// The documents that are no records, and that a link names a place in.
    fn linked_documents(&self, library: &Library) -> Result<HashMap<String, Arc<Document>>> {
        let indexes = self.logs.iter().flat_map(|log| &log.index_pages);
        let mut paths: Vec<&str> = Vec::new();
        for page in self.records.iter().map(|record| &record.page).chain(indexes) {
            let syntax = page.document.syntax();
            for (link, destination) in page.links() {
                if let Destination::Found(path) = destination
                    && syntax.fragment(&link.destination).is_some()
                    && Markup::of(path).is_some()
                    && self.record_at(path).is_none()
                {
                    paths.push(path);
                }
            }
        }
        paths.sort_unstable();
        paths.dedup();
        paths
            .into_par_iter()
            .map(|path| Ok((path.to_owned(), library.document(&self.snapshot, path, keep_for(path))?)))
            .collect()
    }
}

fn too_many() -> Error {
    Error::new(format!("the logs hold more than the limit of {MAX_RECORDS} records"))
        .help("name the real logs with `--log` or `logs:`, and leave the rest out with `exclude`")
}

pub(super) fn keep_for(path: &str) -> Keep {
    if name::may_be_index(path) { Keep::All } else { Keep::Metadata }
}

fn label(name: &Name, id: Option<&Id>, policy: &Policy) -> String {
    let (Some(written), Some(id)) = (name.number(), id) else {
        return if policy.warns_on_other_names() { words::slug(&name.stem) } else { name.stem.clone() };
    };
    // `Operator` in `ODH-ADR-Operator-0007` keeps its spelling; `adr` is raised.
    let spelled = name.stem[..written.digits.start].trim_end_matches(['-', '_', ' ', '#']);
    let prefix = if spelled.eq_ignore_ascii_case(&id.prefix) && spelled.contains(char::is_uppercase) {
        spelled
    } else {
        &id.prefix
    };
    [prefix, "-", &name.stem[written.digits.start..written.end], id.suffix.strip_prefix(&written.suffix).unwrap_or("")]
        .concat()
}
