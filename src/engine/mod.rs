//! Chooses and loads the sides of a run, and offers what the command line does with them: check, fix, plan and apply.

pub mod comparison;
pub mod gate;
mod session;

pub use comparison::{Comparison, Selection};
pub use gate::{Gate, Options};
pub use session::{Mode, Plan, Session};
