//! Reads located logs into a [`Catalog`].

use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use super::classify::{self, Candidate, Kind};
use super::discover::{self, How};
use super::{Catalog, Destination, Library, Located, Log, MAX_RECORDS, Page, Record, TiVec, graph, lookup};
use crate::base::{Error, Result, paths, words};
use crate::config::{IndexSetting, Policy, Settings, Subfolders};
use crate::document::id::Id;
use crate::document::name::{self, Name};
use crate::document::{Document, Keep};
use crate::markup::Markup;
use crate::snapshot::{self, Found, Snapshot};

pub const LEAVES_THE_REPOSITORY: &str = "it is a symlink that leaves the repository";

/// One log's documents, sorted by kind but not yet tied to the others.
struct Loaded {
    located: Located,
    policy: Arc<Policy>,
    candidates: Vec<Candidate>,
    others: Vec<(String, &'static str)>,
}

impl Catalog {
    /// `logs` are in order of their folders.
    pub fn load(
        snapshot: Snapshot,
        settings: Arc<Settings>,
        logs: Vec<(Located, Arc<Policy>)>,
        library: &Library,
    ) -> Result<Catalog> {
        let dirs: Vec<&str> = logs.iter().map(|(located, _)| located.dir.as_str()).collect();
        let loaded: Vec<Result<Loaded>> =
            logs.par_iter().map(|(located, policy)| read_log(&snapshot, located, policy, &dirs, library)).collect();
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
        for log in loaded {
            let log = log?;
            if log.located.how.is_named() || log.candidates.iter().any(|candidate| candidate.kind == Kind::Record) {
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
            match kind {
                _ if listed.contains(&page.path) || declared_template.as_ref() == Some(&page.path) => {}
                Kind::Record => {
                    let label = label(&name, id.as_ref(), &policy);
                    let state = page.document.status().and_then(|status| policy.state_of(status));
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
        others.sort();
        self.logs.push(Log {
            at: self.logs.next_key(),
            dir: located.dir,
            found: located.how,
            policy,
            records: first..self.records.next_key(),
            index_pages: indexes,
            templates,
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
        Some(paths::join(dir, file))
            .filter(|path| self.snapshot.entry(path).is_some())
            .unwrap_or_else(|| file.to_owned())
    }

    fn page(&self, path: &str, keep: Keep, library: &Library) -> Result<Option<Page>> {
        let Found::File(path) = self.snapshot.find(path) else { return Ok(None) };
        let document = library.document(&self.snapshot, &path, keep)?;
        Ok(Some(Page::new(&self.snapshot, &path, document)))
    }

    fn linked_documents(&self, library: &Library) -> Result<HashMap<String, Arc<Document>>> {
        let indexes = self.logs.iter().flat_map(|log| &log.index_pages);
        let links = self.records.iter().map(|record| &record.page).chain(indexes).flat_map(Page::links);
        let with_fragment = links.filter_map(|(link, destination)| match destination {
            Destination::Found(path) if link.destination.contains('#') && self.record_at(path).is_none() => {
                Some(path.as_str())
            }
            _ => None,
        });
        let mut paths: Vec<&str> = with_fragment.filter(|path| Markup::of(path) == Some(Markup::Markdown)).collect();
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

fn keep_for(path: &str) -> Keep {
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

fn read_log(
    snapshot: &Snapshot,
    located: &Located,
    policy: &Arc<Policy>,
    dirs: &[&str],
    library: &Library,
) -> Result<Loaded> {
    let dir = located.dir.as_str();
    let inner: Vec<&str> = dirs.iter().copied().filter(|other| *other != dir && paths::is_within(other, dir)).collect();
    let mut others: Vec<(String, &'static str)> = Vec::new();
    // Each file to read, with the file that its content is in.
    let mut files: Vec<(&str, Option<String>)> = Vec::new();
    for (path, entry) in snapshot.files(dir) {
        let within = paths::below(path, dir).unwrap_or(path);
        let is_elsewhere = inner.iter().any(|log| paths::is_within(path, log))
            || dir.is_empty() && paths::parent(path).split('/').any(discover::is_foreign);
        if entry.is_unmerged() && !is_elsewhere && (Markup::of(path).is_some() || !dir.is_empty()) {
            return Err(Error::new(format!("{path} has a merge conflict that is not resolved"))
                .help("resolve it, run `git add` on it, and check again"));
        }
        let could_be_record = || {
            located.how != How::RecordNames
                || name::is_front_page(path)
                || Name::of(path).says_record()
                || Name::of(path).suggests_template()
        };
        match (entry.kind, (entry.kind == snapshot::Kind::Symlink).then(|| snapshot.find(path))) {
            _ if Markup::of(path).is_none() || is_elsewhere => {}
            _ if policy.exclude.iter().any(|glob| glob.covers(within)) => {
                others.push((path.to_owned(), "`exclude` leaves it out"))
            }
            _ if policy.subfolders == Subfolders::Skip && within.contains('/') => {
                others.push((path.to_owned(), "the profile skips subfolders"))
            }
            _ if !could_be_record() => others.push((path.to_owned(), "it is not named like the log's records")),
            (snapshot::Kind::File, _) => files.push((path, None)),
            (_, Some(Found::File(real))) if !dirs.iter().any(|log| paths::is_within(&real, log)) => {
                files.push((path, Some(real)))
            }
            (_, Some(Found::Beyond)) => others.push((path.to_owned(), LEAVES_THE_REPOSITORY)),
            _ => others.push((path.to_owned(), "it is a symlink to another document, or to nothing")),
        }
    }
    if files.iter().filter(|(path, _)| files.len() > MAX_RECORDS && Name::of(path).follows_a_scheme()).count()
        > MAX_RECORDS
    {
        return Err(too_many());
    }
    snapshot.prefetch(files.iter().map(|(path, _)| *path));
    let read = |(path, real): &(&str, Option<String>)| {
        let document = library.document(snapshot, real.as_deref().unwrap_or(path), keep_for(path))?;
        Ok(Candidate::new(Page::new(snapshot, path, document), dir, located.how, policy))
    };
    // An index sorts last and is the largest file, so it is started first.
    let mut read: Vec<Result<Candidate>> = files.par_iter().rev().with_max_len(16).map(read).collect();
    read.reverse();
    let mut candidates: Vec<Candidate> = read.into_iter().collect::<Result<_>>()?;
    classify::settle(&mut candidates, dir, policy);
    Ok(Loaded { located: located.clone(), policy: Arc::clone(policy), candidates, others })
}
