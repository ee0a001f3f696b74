//! How a markup writes and edits the rows of tables and lists.

pub trait Rows {}
