//! A change to files, complete in memory before anything is written.

use std::sync::Arc;

use crate::base::{Text, paths};

/// In the order of writing: records, then other files, then indexes.
#[derive(Debug, Default)]
pub struct Patch {
    pub changes: Vec<FilePatch>,
}

#[derive(Debug, Clone)]
pub struct FilePatch {
    /// Where the file is now. `None` for a new one.
    pub from: Option<String>,
    pub to: String,
    /// The text as it was read, where it is edited.
    pub old: Option<Arc<Text>>,
    /// `None` for a file that only moves.
    pub new: Option<Arc<Text>>,
}

impl FilePatch {
    pub fn moves(&self) -> bool {
        self.from.as_ref().is_some_and(|from| *from != self.to)
    }

    /// Where the file is written, before it moves.
    pub fn source(&self) -> &str {
        self.from.as_ref().unwrap_or(&self.to)
    }

    pub fn folder(&self) -> &str {
        paths::parent(self.source())
    }

    /// Such as "moved a.md to b.md".
    pub fn describe(&self) -> String {
        match &self.from {
            None => format!("created {}", self.to),
            Some(from) if self.moves() => format!("moved {from} to {}", self.to),
            Some(_) => format!("updated {}", self.to),
        }
    }
}
