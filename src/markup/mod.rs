//! Text to a neutral [`Body`], and back to text. Nothing outside this module knows a syntax.

mod asciidoc;
mod body;
mod build;
pub mod fields;
mod frontmatter;
pub mod links;
pub mod markdown;
#[cfg(test)]
mod outline;
pub mod passage;
mod read;
mod reflow;
pub mod rows;
mod rst;
mod write;

pub use body::{Block, BlockKind, Body, Headline, Link, LinkKind, NativeField, trim};
pub use fields::Fields;
pub use frontmatter::{Frontmatter, Key, Shape, toml_as_json};
pub use links::Links;
pub use read::Read;
pub use reflow::Reflow;
pub use rows::Rows;
pub use write::{FieldForm, Write};

use crate::base::paths;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Markup {
    Markdown,
    RestructuredText,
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

/// All that the rest of the program may ask of a markup.
pub trait Syntax: Read + Write + Fields + Rows + Links + Reflow {}

impl<T: Read + Write + Fields + Rows + Links + Reflow> Syntax for T {}

impl Markup {
    pub fn syntax(self) -> &'static dyn Syntax {
        match self {
            Markup::Markdown => &markdown::Markdown,
            Markup::RestructuredText => &rst::RestructuredText,
            Markup::AsciiDoc => &asciidoc::AsciiDoc,
        }
    }

    /// The markup that a file's extension stands for.
    pub fn of(path: &str) -> Option<Markup> {
        let extension = paths::extension(path);
        EXTENSIONS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known)).map(|(_, markup)| *markup)
    }
}
