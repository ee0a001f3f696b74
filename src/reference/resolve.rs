//! Says which records or files a reference means.

use super::{Reference, Referent, Scanner};
use crate::base::paths;
use crate::config::Glob;
use crate::document::id::Id;
use crate::document::{Relation, Target};
use crate::load::Side;
use crate::log::{Record, SequenceId};
use crate::snapshot::Found;

/// How many records with one id or name are told apart.
const MAX_HOLDERS: usize = 64;

impl Reference {
    /// The paths or globs from the root that its words may spell, the likelier first.
    pub fn paths(&self) -> Vec<String> {
        paths::meanings(&self.place.path, self.written()).filter(|path| !path.is_empty()).collect()
    }
}

/// Brackets alone make no glob: `app/[id]` is a folder.
pub fn is_glob(path: &str) -> bool {
    path.contains(paths::WILDCARDS)
}

/// The path itself, or of a glob the folder before its first wildcard. Unlike [`Glob::fixed_part`], it compiles nothing.
pub fn fixed_part(path: &str) -> &str {
    path.find(paths::WILDCARDS).map_or(path, |wildcard| paths::parent(&path[..wildcard]))
}

impl Side {
    /// The records of this side that a citation may mean.
    pub fn cited(&self, citation: &Reference) -> Vec<&Record> {
        if citation.project.is_some() { Vec::new() } else { self.holders_of(citation) }
    }

    /// As [`Side::cited`], or those of the import that the citation names. See [`Side::home_of`].
    pub fn cited_anywhere(&self, citation: &Reference) -> Vec<&Record> {
        self.side_cited(citation).map_or(Vec::new(), |side| side.holders_of(citation))
    }

    /// This side, or the import that a citation names. `None` if that cannot be read.
    pub fn side_cited(&self, citation: &Reference) -> Option<&Side> {
        citation.project.as_ref().map_or(Some(self), |name| Some(self.import(name)?.side().ok()?))
    }

    /// The relations of `record` that name a record of an import, each with its citation.
    pub fn imported_relations<'a>(&self, record: &'a Record) -> Vec<(&'a Relation, Reference)> {
        let relations = &record.document.relations;
        if self.imports.is_empty() || relations.iter().all(|relation| relation.target != Target::Other) {
            return Vec::new();
        }
        let mut citations = Scanner::new(self, None).in_text(&record.path, &record.document.text);
        citations.retain(|citation| citation.project.is_some());
        let holder =
            |at: usize| relations.iter().rfind(|relation| relation.span.start <= at && relation.extent.contains(&at));
        citations.into_iter().filter_map(|citation| Some((holder(citation.place.span.start)?, citation))).collect()
    }

    /// The records that have what a citation gives, in the log nearest to the citing file that has any.
    fn holders_of(&self, citation: &Reference) -> Vec<&Record> {
        let holders = match &citation.referent {
            Referent::Files => return Vec::new(),
            Referent::Path(path) => return self.record_at(path).into_iter().collect(),
            Referent::Name(name) => self.with_name(name),
            Referent::Id(id) if self.holders(id).is_empty() => {
                self.holders(&Id { suffix: String::new(), ..id.clone() })
            }
            Referent::Id(id) => self.holders(id),
        };
        let mut found: Vec<&Record> = holders.iter().take(MAX_HOLDERS).map(|&at| &self.records[at]).collect();
        let nearness = |record: &Record| {
            let shared = record.path.split('/').zip(citation.place.path.split('/')).take_while(|(a, b)| a == b);
            (shared.count(), record.sequence == SequenceId::MAIN)
        };
        let nearest = found.iter().map(|record| nearness(record)).max();
        found.retain(|record| Some(nearness(record)) == nearest);
        found
    }

    /// [`Reference::paths`] and, where none of those exists, the one file whose path ends so, as seen from a package.
    pub fn paths_meant(&self, reference: &Reference) -> Vec<String> {
        let mut paths = reference.paths();
        let mut files = self.files_ending(reference);
        if let (Some(only), None) = (files.next(), files.next())
            && paths.iter().all(|path| self.snapshot.find(path) == Found::Nothing)
        {
            paths.push(only.clone());
        }
        paths
    }

    /// Whether anything that a named path may mean exists.
    pub fn leads_somewhere(&self, reference: &Reference) -> bool {
        reference.paths().iter().any(|path| self.has_match(path)) || self.files_ending(reference).next().is_some()
    }

    /// The files whose paths end as the reference does, as that of `src/store/disk.py` ends in `store/disk.py`.
    fn files_ending(&self, reference: &Reference) -> impl Iterator<Item = &String> {
        let written = reference.written();
        self.files_named(paths::file_name(written)).iter().filter(move |path| paths::ends_with(path, written))
    }

    fn has_match(&self, path: &str) -> bool {
        let fixed = fixed_part(path);
        match self.snapshot.find(fixed) {
            Found::Nothing => false,
            Found::File(_) => !is_glob(path),
            Found::Folder(real) if real == fixed && is_glob(path) => {
                Glob::new(path).is_ok_and(|glob| self.snapshot.files(fixed).any(|(file, _)| glob.covers(file)))
            }
            // For a glob, a symlink or a submodule has taken the folder's place.
            Found::Folder(_) | Found::Outside => true,
        }
    }
}
