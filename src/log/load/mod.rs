//! Reads located logs into a [`Catalog`].

mod files;
mod names;

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use rayon::prelude::*;

use self::files::{Loaded, read_log, too_many};
use super::cache::keep_for;
use super::classify::{Candidate, FileKind};
use super::discover::Discovery;
use super::one_file::{entry_addresses, entry_label};
use super::{Catalog, DocumentCache, Log, MAX_RECORDS, Page, Record, TiVec, graph, links, lookup, style};
use crate::base::{Result, words};
use crate::config::{IndexSetting, Policy, Settings};
use crate::document::id::Id;
use crate::document::name::Name;
use crate::document::{Document, Keep};
use crate::log::{FoundBy, Located, LogWithPolicy};
use crate::markup::Markup;
use crate::snapshot::{Found, Snapshot};

pub use self::files::in_log_or_root;
pub use self::names::LogNames;

/// Where no more than one record in this many has a title, the team goes by the names of the files.
const MIN_UNTITLED: usize = 5;

impl Catalog {
    /// `logs` are those of `discovery`, in order of their folders.
    pub fn load(
        snapshot: Snapshot,
        settings: Arc<Settings>,
        logs: Vec<LogWithPolicy>,
        discovery: &Discovery,
        cache: &Arc<DocumentCache>,
    ) -> Result<Catalog> {
        let all: Vec<&Located> = logs.iter().map(|(located, _)| located).collect();
        let all_views = logs.iter().flat_map(|(_, policy)| &policy.views);
        let views: Vec<&str> = all_views.filter(|view| view.between.is_none()).map(|view| &*view.file).collect();
        let read = logs.par_iter().map(|log| read_log(&snapshot, log, &all, &views, cache));
        let loaded: Vec<Result<Loaded>> = read.collect();
        let mut catalog = Catalog {
            snapshot,
            cache: Arc::clone(cache),
            settings,
            logs: TiVec::new(),
            records: TiVec::new(),
            graph: graph::Graph::default(),
            linked: HashMap::default(),
            skipped: discovery.skipped.clone(),
            shadows: discovery.shadows.clone(),
            unread_files: discovery.unread_files.clone(),
            lookup: lookup::Lookup::default(),
            stated_relations: OnceLock::new(),
        };
        let loaded: Vec<Loaded> = loaded.into_iter().collect::<Result<_>>()?;
        let digests: Vec<bool> = loaded.iter().map(|log| is_digest(log, &loaded)).collect();
        for (log, is_digest) in loaded.into_iter().zip(digests) {
            if log.located.found_by.is_named() || !is_digest && log.candidates.iter().any(Candidate::is_record) {
                catalog.add(log)?;
            }
        }
        if catalog.records.len() > MAX_RECORDS {
            return Err(too_many());
        }
        catalog.lookup = lookup::Lookup::new(&catalog.records);
        catalog.linked = catalog.linked_documents()?;
        catalog.graph = graph::Graph::new(&catalog);
        Ok(catalog)
    }

    /// Adds a log and its records.
    fn add(&mut self, loaded: Loaded) -> Result<()> {
        let Loaded { located, policy, is_file, candidates, declared, mut others } = loaded;
        let first = self.records.next_key();
        let (mut indexes, mut templates) = (Vec::new(), Vec::new());
        let documents = || candidates.iter().filter(|file| file.is_record()).map(|file| &file.document);
        let count = documents().count();
        let is_telling = |document: &&Arc<Document>| document.reads_as_record() || document.state().is_some();
        let is_guess = located.found_by == FoundBy::RecordNames && documents().filter(is_telling).count() * 2 < count;
        let titled = documents().filter(|document| document.title.is_some() || !document.is_read_in_full()).count();
        let goes_untitled = policy.learns && count >= MIN_UNTITLED && titled * MIN_UNTITLED <= count;
        let mut addresses = if is_file { entry_addresses(&candidates, &policy) } else { Vec::new() }.into_iter();
        self.records.reserve(candidates.len());
        for candidate in candidates {
            let state = candidate.state(&policy);
            let Candidate { page, name, is_folder, id, sequence, kind } = candidate;
            match kind {
                FileKind::Record(evidence) => {
                    let label = if is_file { entry_label(&name, &policy) } else { label(&name, id.as_ref(), &policy) };
                    self.records.push(Record {
                        page,
                        at: self.records.next_key(),
                        log: self.logs.next_key(),
                        name_as_title: (goes_untitled && !name.slug().is_empty())
                            .then(|| name.slug().replace(['-', '_'], " ").into()),
                        name,
                        is_folder,
                        id,
                        label,
                        sequence,
                        state,
                        evidence,
                        import: None,
                        entry_address: addresses.next(),
                    });
                }
                FileKind::Index if matches!(policy.index, None | Some(IndexSetting::Generated)) => indexes.push(page),
                FileKind::Index => {}
                FileKind::Template => templates.push(page),
                FileKind::Other(reason) => others.push((page.path, reason)),
            }
        }
        for path in &declared.indexes {
            indexes.extend(self.declared_page(path, Keep::All)?);
        }
        if let Some(path) = &declared.template {
            templates = self.declared_page(path, Keep::Metadata)?.into_iter().collect();
        }
        others.sort_by(|(a, _), (b, _)| a.cmp(b));
        self.logs.push(Log {
            at: self.logs.next_key(),
            dir: located.dir,
            is_file,
            found: located.found_by,
            is_guess,
            policy,
            records: first..self.records.next_key(),
            index_pages: indexes,
            templates,
            learned: style::Learned::default(),
            others,
        });
        Ok(())
    }

    fn declared_page(&self, path: &str, keep: Keep) -> Result<Option<Page>> {
        let Found::File(path) = self.snapshot.find(path) else { return Ok(None) };
        let document = self.cache.document(&self.snapshot, &path, keep)?;
        Ok(Some(Page::new(&self.snapshot, &path, document)))
    }

    /// The documents that are no records, and that a link names a place in.
    fn linked_documents(&self) -> Result<HashMap<String, Arc<Document>>> {
        let indexes = self.logs.iter().flat_map(|log| &log.index_pages);
        let links = self.records.iter().map(|record| &record.page).chain(indexes).flat_map(Page::links);
        let mut paths: Vec<&str> = links
            .filter_map(|(link, to)| to.found().filter(|_| links::fragment(&link.destination).is_some()))
            .filter(|path| Markup::of(path).is_some() && self.record_at(path).is_none())
            .collect();
        paths.sort_unstable();
        paths.dedup();
        let read = |path: &str| Ok((path.to_owned(), self.cache.document(&self.snapshot, path, keep_for(path))?));
        paths.into_par_iter().map(read).collect()
    }
}

/// Whether `log` is a file that only sums up the records of a folder: most entries have the id of one, and have its
/// title or a link to it.
fn is_digest(log: &Loaded, all: &[Loaded]) -> bool {
    if log.located.found_by != FoundBy::FileName {
        return false;
    }
    let folders = all.iter().filter(|other| other.located.found_by != FoundBy::FileName);
    let files = folders.flat_map(|other| &other.candidates);
    let by_number: HashMap<u64, &Candidate> = files.filter_map(|file| Some((file.id.as_ref()?.number, file))).collect();
    let title = |it: &Candidate| it.document.title.as_ref().map(|title| words::title_key(&title.text));
    let repeats = |entry: &&Candidate| {
        let file = entry.id.as_ref().and_then(|id| by_number.get(&id.number));
        file.is_some_and(|file| {
            title(file) == title(entry) || entry.destinations.iter().any(|to| to.found() == Some(&file.path))
        })
    };
    log.candidates.iter().filter(repeats).count() * 2 >= log.candidates.len()
}

fn label(name: &Name, id: Option<&Id>, policy: &Policy) -> String {
    let (Some(written), Some(id)) = (name.number(), id) else {
        return if policy.warns_on_other_names() { words::slug(&name.stem) } else { name.stem.clone() };
    };
    // `Operator` in `ODH-ADR-Operator-0007` keeps its spelling; `adr` is raised.
    let spelled = name.stem[..written.digits.start].trim_end_matches(['-', '_', ' ', '#']);
    let keeps_spelling = spelled.eq_ignore_ascii_case(&id.prefix) && spelled.contains(char::is_uppercase);
    let prefix = if keeps_spelling { spelled } else { &id.prefix };
    let added_suffix = id.suffix.strip_prefix(&written.suffix).unwrap_or("");
    [prefix, "-", &name.stem[written.digits.start..written.end], added_suffix].concat()
}
