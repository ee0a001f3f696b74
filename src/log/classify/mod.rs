//! Tells a log's records from its indexes, templates and other documents.
//!
//! Each document gets a first guess on its own. [`settle`] then corrects the guesses with the whole log in view.

mod attachments;
mod declared;
mod folders;
mod guess;
mod ids;
mod sequences;
mod strays;

use std::ops::Deref;

use super::{LeftOut, Membership, Page, SequenceId};
use crate::base::paths;
use crate::config::Policy;
use crate::document::State;
use crate::document::id::Id;
use crate::document::name::Name;

pub use declared::Declared;
pub use guess::{has_include, is_named_like_a_record, is_record_by_name, is_surely_a_decision};
pub use ids::possible_numbers;

/// A document of a log, while it is being decided what it is.
pub struct Candidate {
    pub page: Page,
    pub name: Name,
    pub is_folder: bool,
    pub id: Option<Id>,
    pub sequence: SequenceId,
    pub kind: FileKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Record(Evidence),
    Index,
    Template,
    Other(LeftOut),
}

/// Why a document is taken for a record, the strongest reason first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    /// Its name fits the `filename` of the settings.
    Declared,
    /// Its name has a number or a date.
    Name,
    /// It has the state and the sections of a record.
    Contents,
    /// It lies in a log where every document counts.
    Folder,
}

impl Deref for Candidate {
    type Target = Page;

    fn deref(&self) -> &Page {
        &self.page
    }
}

impl Candidate {
    pub fn new(page: Page, log: Membership) -> Candidate {
        let is_folder = log.fronts_a_folder(&page.path);
        let name = log.name_of(&page.path);
        let mut candidate =
            Candidate { page, name, is_folder, id: None, sequence: SequenceId::MAIN, kind: FileKind::Index };
        candidate.kind = guess::kind_of(&candidate, log);
        candidate
    }

    pub fn is_record(&self) -> bool {
        matches!(self.kind, FileKind::Record(_))
    }

    pub fn state(&self, policy: &Policy) -> Option<State> {
        self.document.status().map_or(policy.default_state, |status| policy.state_of(status))
    }

    /// The folder that it is filed in.
    fn folder(&self) -> &str {
        paths::parent(if self.is_folder { paths::parent(&self.path) } else { &self.path })
    }

    fn has_state(&self) -> bool {
        self.document.state().is_some()
    }
}

/// Settles what could not be told from one document alone, and gives each record its id.
pub fn settle(candidates: &mut Vec<Candidate>, log: Membership, declared: &Declared) {
    folders::settle(candidates, log.dir);
    strays::leave_out(candidates, log);
    ids::assign(candidates, log);
    attachments::leave_out(candidates);
    sequences::assign(candidates, log.dir);
    declared::set_aside(candidates, declared);
}

/// The id that [`settle`] gives a record whatever else its log holds, as long as no other name has its number and the
/// settings give it no other job.
pub fn sure_id(candidate: &Candidate, log: Membership) -> Option<Id> {
    let is_named = matches!(candidate.kind, FileKind::Record(Evidence::Declared | Evidence::Name));
    let is_sure = is_named && paths::parent(&candidate.path) == log.dir && strays::is_never_a_stray(candidate);
    ids::in_plain_name(&candidate.name, log).filter(|_| is_sure)
}

fn records(candidates: &[Candidate]) -> impl Iterator<Item = &Candidate> {
    candidates.iter().filter(|candidate| candidate.is_record())
}

fn records_mut(candidates: &mut [Candidate]) -> impl Iterator<Item = &mut Candidate> {
    candidates.iter_mut().filter(|candidate| candidate.is_record())
}
