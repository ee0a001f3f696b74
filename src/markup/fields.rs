//! How a markup edits the fields of a header in place.

pub trait Fields {}
