//! Edits to a record as byte splices, shared by the rules that suggest them and the commands that make them.

pub mod changelog;
pub mod field;
pub mod loss;
pub mod proof;
pub mod relation;
pub mod remark;
pub mod status;

use crate::base::{Place, Splice};
use crate::log::Page;

/// The one right answer to a finding.
#[derive(Debug, Clone)]
pub struct Fix {
    pub title: String,
    pub action: Action,
    pub stage: Stage,
}

#[derive(Debug, Clone)]
pub enum Action {
    /// Changes the text of one or more files.
    Edit(Vec<FileEdit>),
    /// Files a record in another folder.
    Move { from: String, to: String },
}

#[derive(Debug, Clone)]
pub struct FileEdit {
    /// The file and its text. The span plays no part.
    pub file: Place,
    pub splices: Vec<Splice>,
}

/// When `--fix` makes a repair.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// These repairs come first, with no trial. Until a move is followed the log may not be found, and a check after
    /// the move would take the new path for a change of wording.
    FollowMove,
    /// These repairs come next, with no trial, because little can be read of a file until its merge conflicts end.
    ResolveConflict,
    /// Any other repair is made once a trial has shown that it cures its finding and introduces no other.
    Tried,
}

impl Fix {
    pub fn new(title: impl Into<String>, action: Action) -> Fix {
        Fix { title: title.into(), action, stage: Stage::Tried }
    }

    /// A repair to a file that need not be a document, or need not exist.
    pub fn of_file(title: impl Into<String>, file: Place, splice: Splice) -> Fix {
        Fix::new(title, Action::Edit(vec![FileEdit { file, splices: vec![splice] }]))
    }

    /// A repair to a page, unless there is nothing to splice or the file is one that no command edits.
    pub fn edit(title: impl Into<String>, page: &Page, splices: impl IntoIterator<Item = Splice>) -> Option<Fix> {
        Some(Fix::new(title, Action::Edit(vec![FileEdit::of(page, splices)?])))
    }

    pub fn following_a_move(edits: Vec<FileEdit>) -> Option<Fix> {
        let title = if edits.len() > 1 { "follow the move, here and in the other records" } else { "follow the move" };
        (!edits.is_empty()).then(|| Fix { stage: Stage::FollowMove, ..Fix::new(title, Action::Edit(edits)) })
    }

    pub fn edits(&self) -> &[FileEdit] {
        if let Action::Edit(edits) = &self.action { edits } else { &[] }
    }
}

impl FileEdit {
    pub fn of(page: &Page, splices: impl IntoIterator<Item = Splice>) -> Option<FileEdit> {
        let splices: Vec<Splice> = splices.into_iter().collect();
        (page.document.is_editable() && !splices.is_empty()).then(|| FileEdit { file: page.place(0..0), splices })
    }
}
