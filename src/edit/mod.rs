//! Edits to a record as byte splices, shared by the rules that suggest them and the commands that make them.

pub mod changelog;
pub mod field;
pub mod number;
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
}

#[derive(Debug, Clone)]
pub enum Action {
    /// Splices, all in the file of `file`.
    Edit {
        file: Place,
        splices: Vec<Splice>,
    },
    Move {
        from: String,
        to: String,
    },
}

impl Fix {
    /// `None` where there is nothing to splice, or the file is one that no command edits.
    pub fn edit(title: impl Into<String>, page: &Page, splices: impl IntoIterator<Item = Splice>) -> Option<Fix> {
        let splices: Vec<Splice> = splices.into_iter().collect();
        let is_editable = page.document.foreign_encoding.is_none() && page.document.unreadable.is_none();
        (is_editable && !splices.is_empty())
            .then(|| Fix { title: title.into(), action: Action::Edit { file: page.place(0..0), splices } })
    }
}
