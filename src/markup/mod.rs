//! Text to a neutral [`Body`], and back to text. Nothing outside this module knows a syntax.

mod body;
mod frontmatter;
pub mod markdown;
pub mod passage;

pub use body::{Block, BlockKind, Body, Headline, Link, trim};
pub use frontmatter::{Frontmatter, Key, Shape};

use crate::base::paths;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Markup {
    Markdown,
    /// Only the frontmatter and the title are read.
    RestructuredText,
    /// Only the frontmatter and the title are read.
    AsciiDoc,
}

const EXTENSIONS: [(&str, Markup); 6] = [
    ("md", Markup::Markdown),
    ("mdx", Markup::Markdown),
    ("markdown", Markup::Markdown),
    ("rst", Markup::RestructuredText),
    ("adoc", Markup::AsciiDoc),
    ("asciidoc", Markup::AsciiDoc),
];

impl Markup {
    /// The markup that a file's extension stands for.
    pub fn of(path: &str) -> Option<Markup> {
        let extension = paths::extension(path);
        EXTENSIONS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known)).map(|(_, markup)| *markup)
    }
}
