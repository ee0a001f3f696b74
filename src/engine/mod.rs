//! Chooses and loads the sides of a run, and offers what the command line does with them: check, fix, plan and apply.

pub mod action;
pub mod agent;
mod audit;
pub mod comparison;
mod edits;
mod fetch;
mod fix;
pub mod gate;
pub mod install;
mod occasion;
pub mod outside;
mod pending;
pub mod push;
mod query;
mod reach;
mod require;
mod session;
mod settled;
mod trailers;
mod unsaved;

pub use comparison::{Comparison, Selection};
pub use gate::{Gate, Options};
pub use occasion::HookReason;
pub use query::Query;
pub use session::{Mode, Plan, Session, require_finished};
pub use unsaved::Unsaved;

use crate::base::Result;
use crate::config;
use crate::snapshot::Workspace;

/// The workspace around the current folder.
pub fn workspace() -> Result<Workspace> {
    Workspace::open(&[config::FILE, config::DIR_FILE])
}
