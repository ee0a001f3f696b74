//! Markdown, as GitHub reads it.

#![allow(clippy::disallowed_types, reason = "this is the one home of the Markdown parser")]

mod fields;
mod html;
mod links;
mod mask;
mod read;
mod reflow;
mod rows;
mod toctree;
mod write;

pub use read::FALSE_HEADING_HELP;

pub struct Markdown;
