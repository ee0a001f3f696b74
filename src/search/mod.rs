//! Finds the records that a reader asks for, or that bear on some files. One ranking by words serves both.

mod brief;
mod mentions;
mod query;
mod question;
mod ranking;
mod siblings;
mod subject;
mod terms;
mod ties;

pub use brief::{Brief, Briefed};
pub use mentions::Mentions;
pub use query::Query;
pub use question::{Excerpt, Hit};
pub use subject::Subject;
pub use ties::{FileTie, TieKind};
