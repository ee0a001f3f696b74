//! Markdown, as GitHub reads it.

mod fields;
mod html;
mod links;
mod read;
mod reflow;
mod rows;
mod write;

pub use read::{OPTIONS, parse, plain};
pub use write::escape;

pub struct Markdown;
