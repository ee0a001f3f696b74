//! Chooses and loads the sides of a run, and offers what the command line does with them: check, fix, plan and apply.

pub mod action;
pub mod comparison;
mod fetch;
mod fix;
pub mod gate;
pub mod install;
mod occasion;
pub mod push;
mod require;
mod session;

pub use comparison::{Comparison, Selection};
pub use gate::{Gate, Options};
pub use occasion::Occasion;
pub use session::{Mode, Plan, Session};

use crate::base::Result;
use crate::config;
use crate::snapshot::Workspace;

/// The workspace around the current folder.
pub fn workspace() -> Result<Workspace> {
    Workspace::open(&[config::FILE, config::DIR_FILE])
}
