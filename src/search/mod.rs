//! Finds the records that a reader asks for, or that bear on some files.

mod brief;
mod query;
mod ties;

pub use brief::{Brief, Briefed};
pub use query::Query;
pub use ties::{FileTie, TieKind};
