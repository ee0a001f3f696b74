//! Markdown, as GitHub reads it.

mod html;
mod read;

pub use read::{OPTIONS, parse, plain};
